// The kernels in loops that vectorise. cpu/simd/ is compiled once for each instruction set, and the best that
// the processor has is chosen at run time.
#pragma once

#include "sky/back_end.hpp"

namespace welkin::core {

struct BuildStage {
  const char* name;  // null ends the list
  int (*items)(const Sky* sky);
  void (*run)(const Sky* sky, float* tables, float* work, size_t first, size_t end);
};

// Each works on one thread, on elements [first, end) or on some rows.
struct Loops {
  void (*radiance)(SkyRef, size_t first, size_t end, const RadianceBatch&);
  void (*spectral)(SkyRef, size_t first, size_t end, const SpectralBatch&);
  void (*sample)(SkyRef, size_t first, size_t end, const SampleBatch&);
  void (*pdf)(SkyRef, size_t first, size_t end, const PdfBatch&);
  void (*aerial)(SkyRef, size_t first, size_t end, const AerialBatch&);

  // Those of kernels/build_stages.h.
  const BuildStage* build_stages;

  void (*draw_linear)(SkyRef, const SkyView&, Rows, float* pixels);
  void (*draw_display)(SkyRef, const SkyView&, Rows, uint32_t* pixels);
  void (*encode_display)(int width, Rows, const float* linear, uint32_t* pixels);

  void (*one_radiance)(SkyRef, const float* direction, int parts, float* rgb);
  void (*one_spectral)(SkyRef, const float* direction, int parts, size_t count, const float* nm,
                       float* radiance);
  float (*one_sample)(SkyRef, float u1, float u2, const float* normal, int parts, float* direction,
                      float* rgb);
  float (*one_pdf)(SkyRef, const float* direction, const float* normal, int parts);
};

const Loops& loops();

}  // namespace welkin::core
