// The measured light of twilight, for models that end at sunset.
#pragma once

namespace welkin::core {

// Lux on the ground with the sun seen this many degrees down. It is 0 from 18 on.
double twilight_lux(double depression);

// The same as a share of that at sunset.
inline double twilight_dimming(double depression) { return twilight_lux(depression) / twilight_lux(0); }

}  // namespace welkin::core
