#pragma once

#include "sky/back_end.hpp"

namespace welkin::core {

welkin_device& device_or_cpu(welkin_device* device);

}  // namespace welkin::core
