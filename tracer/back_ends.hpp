// The two tracers, and what they share.
#pragma once

#include "tracer.hpp"

namespace welkin::tracer {

std::unique_ptr<Tracer> make_cpu_tracer();
std::unique_ptr<Tracer> make_opencl_tracer(const Device& device);

std::vector<float> means_of(std::span<const TracerPixel> pixels);

}  // namespace welkin::tracer
