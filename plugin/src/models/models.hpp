// The sky models. Each fills in a Built whose frame is set and whose sun, if any, stands over +Y.
#pragma once

#include "models/prepared.hpp"

namespace welkin::core {

// These only turn or expose a sky, so a change to them shares the previous tables.
inline constexpr std::string_view kBuildsNothing =
    "sun_azimuth north shift_u exposure white_balance color_space description";

// `previous`, which may be null, lends its field if only the sun or the observer has moved.
void build_atmosphere(Built& built, const welkin_params& params, const SunPlace& sun,
                      const welkin_sky* previous, welkin_device& device);
void build_preetham(Built& built, const welkin_params& params, const SunPlace& sun);
void build_all_weather(Built& built, const welkin_params& params, const SunPlace& sun);
void build_cie(Built& built, const welkin_params& params, const SunPlace& sun);
void build_environment(Built& built, const welkin_params& params);

Curve ground_albedo(const welkin_params& params);
Vector3 ground_rgb(const welkin_params& params);

}  // namespace welkin::core
