#include "spectra/published.hpp"

namespace welkin::core {

// clang-format off
// Feister and Grewe 1995.
constexpr double kGrassAlbedoValues[] = {
    0.018, 0.019, 0.019, 0.02, 0.022, 0.024, 0.027, 0.029, 0.03, 0.031, 0.032, 0.032, 0.032, 0.033,
    0.035, 0.04, 0.055, 0.073, 0.084, 0.089, 0.089, 0.079, 0.069, 0.063, 0.061, 0.057, 0.052, 0.051,
    0.048, 0.042, 0.039, 0.035, 0.035, 0.043, 0.087, 0.156, 0.234, 0.334, 0.437, 0.513, 0.553, 0.571,
    0.579, 0.581, 0.587};
const SampledSpectrum kGrassAlbedo{360, 10, kGrassAlbedoValues};
// clang-format on

}  // namespace welkin::core
