// The sky models. Each fills in a Built whose frame is set and whose sun, if any, stands over +Y.
#pragma once

#include "models/prepared.hpp"

namespace welkin::core {

void build_preetham(Built& built, const welkin_params& params, const SunPlace& sun);
void build_environment(Built& built, const welkin_params& params);

Curve ground_albedo(const welkin_params& params);

}  // namespace welkin::core
