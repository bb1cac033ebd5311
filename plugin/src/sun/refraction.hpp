// Between the sun's true elevation and the one at which it is seen, in degrees.
#pragma once

namespace welkin::core {

double apparent_elevation(double true_elevation);
double true_elevation(double apparent_elevation);

}  // namespace welkin::core
