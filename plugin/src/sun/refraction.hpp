// Between the sun's true elevation and the one at which it is seen, in degrees.
#pragma once

namespace welkin::core {

// `altitude` is in metres.
double apparent_elevation(double true_elevation, double altitude);
double true_elevation(double apparent_elevation, double altitude);

}  // namespace welkin::core
