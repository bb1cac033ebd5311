#include "spectra/published.hpp"

namespace welkin::core {

// clang-format off
// Preetham, Shirley and Smits 1999, table 2. The sun's radiance is in W/(m2 sr nm); the absorption coefficients,
// after Iqbal 1983, are per cm for ozone and water and have no unit for the mixed gases.
constexpr double kPreethamSunValues[] = {
    16559, 16233.7, 21127.5, 25888.2, 25829.1, 24232.3, 26760.5, 29658.3, 30545.4, 30057.5, 30663.7,
    28830.4, 28712.1, 27825, 27100.6, 27233.6, 26361.3, 25503.8, 25060.2, 25311.6, 25355.9, 25134.2,
    24631.5, 24173.2, 23685.3, 23212.1, 22827.7, 22339.8, 21970.2, 21526.7, 21097.9, 20728.3, 20240.4,
    19870.8, 19427.2, 19072.4, 18628.9, 18259.2};
const SampledSpectrum kPreethamSun{380, 10, kPreethamSunValues};

constexpr double kPreethamOzoneValues[] = {
    0, 0.0001667, 0.0003333, 0.0005, 0.0006667, 0.0008333, 0.001, 0.001167, 0.001333, 0.0015, 0.001667,
    0.001833, 0.002, 0.002167, 0.002333, 0.0025, 0.002667, 0.002833, 0.003, 0.003, 0.004, 0.006, 0.008,
    0.009, 0.012, 0.014, 0.017, 0.021, 0.025, 0.03, 0.035, 0.04, 0.045, 0.048, 0.057, 0.063, 0.07,
    0.075, 0.08, 0.085, 0.095, 0.103, 0.11, 0.12, 0.122, 0.12, 0.118, 0.115, 0.12, 0.125, 0.13, 0.12,
    0.1125, 0.105, 0.0975, 0.09, 0.0845, 0.079, 0.073, 0.067, 0.062, 0.057, 0.0525, 0.048, 0.042, 0.036,
    0.032, 0.028, 0.0255, 0.023, 0.0205, 0.018, 0.016, 0.014, 0.0125, 0.011, 0.0105, 0.01, 0.0095,
    0.009, 0.008, 0.007, 0.0055, 0.004, 0.002, 0, 0, 0};
const SampledSpectrum kPreethamOzone{355, 5, kPreethamOzoneValues};

constexpr double kPreethamGasesValues[] = {
    0, 3, 2.721, 2.442, 2.163, 1.884, 1.605, 1.326, 1.047, 0.768, 0.489, 0.21, 0};
const SampledSpectrum kPreethamGases{759, 1, kPreethamGasesValues};

constexpr double kPreethamWaterValues[] = {
    0.016, 0.024, 0.0125, 1, 0.87, 0.061, 0.001, 1e-05, 1e-05, 0.0006, 0.0175, 0.036};
const SampledSpectrum kPreethamWater{690, 10, kPreethamWaterValues};
// clang-format on

}  // namespace welkin::core
