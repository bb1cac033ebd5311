// Published spectra. Each is cited where its values stand.
#pragma once

#include <algorithm>
#include <span>

namespace welkin::core {

// Evenly spaced values, linear between them and constant beyond the ends.
struct SampledSpectrum {
  double first_nm, step_nm;
  std::span<const double> values;

  [[nodiscard]] double operator()(double nm) const {
    const double x = std::clamp((nm - first_nm) / step_nm, 0.0, static_cast<double>(values.size() - 1));
    const size_t i = std::min(static_cast<size_t>(x), values.size() - 2);
    return values[i] + (values[i + 1] - values[i]) * (x - static_cast<double>(i));
  }
};

extern const SampledSpectrum kObserverX, kObserverY, kObserverZ;
extern const SampledSpectrum kDaylightS0, kDaylightS1, kDaylightS2;
extern const SampledSpectrum kSolarIrradiance, kLimbDarkening;
extern const SampledSpectrum kOzoneCrossSection, kOxygenDepth, kWaterDepth;
extern const SampledSpectrum kGrassAlbedo;
extern const SampledSpectrum kPreethamSun, kPreethamOzone, kPreethamGases, kPreethamWater;

}  // namespace welkin::core
