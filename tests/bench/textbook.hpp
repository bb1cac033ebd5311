#pragma once

#include "welkin/welkin.hpp"

namespace welkin::bench {

// Preetham's sky as the paper writes it, one direction at a time with libm: the yardstick for the CPU path.
// It reads the coefficients of a prepared sky.
void textbook_preetham(const Light& light, size_t count, const welkin_in3& directions,
                       const welkin_out3& rgb);

}  // namespace welkin::bench
