// The stages that build tables, and aerial perspective: all that has the bands in vector registers.
#include "cpu/simd/block.hpp"
#include "kernels/atmosphere/aerial.h"
#include "kernels/build_stages.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace welkin::core::WELKIN_ISA {
namespace {

// Light that has all but gone is subnormal, which x86 multiplies a hundred times more slowly.
struct FlushSubnormals {
#ifdef __SSE__
  unsigned before = _mm_getcsr();
  FlushSubnormals() { _mm_setcsr(before | 0x8040U); }
  ~FlushSubnormals() { _mm_setcsr(before); }
#endif
};

}  // namespace

#define WELKIN_BUILD_STAGE(name, items, by_band, statement)                                                 \
  {#name, []([[maybe_unused]] const Sky* sky) -> int { return (items); },                                   \
   [](const Sky* given, [[maybe_unused]] float* __restrict tables, [[maybe_unused]] float* __restrict work, \
      size_t first, size_t end) {                                                                           \
     [[maybe_unused]] const FlushSubnormals flush;                                                          \
     const Sky local = *given, *const sky = &local;                                                         \
     for (int item = static_cast<int>(first); item < static_cast<int>(end); ++item) {                       \
       for (int band = 0; band < ((by_band) ? WELKIN_BANDS : 1); band += WELKIN_LANES) (statement);         \
     }                                                                                                      \
   }},

const BuildStage kBuildStages[] = {WELKIN_BUILD_STAGES(WELKIN_BUILD_STAGE){}};

void aerial(SkyRef ref, size_t first, size_t end, const AerialBatch& batch) {
  [[maybe_unused]] const FlushSubnormals flush;
  const size_t stride = stride_of(batch.directions);
  for (size_t i = first; i < end; ++i) {
    const welkin_aerial air =
        welkin_aerial_perspective(ref.sky, ref.tables, get(batch.directions, i * stride), batch.metres[i]);
    put(batch.transmittance, i, air.transmittance);
    put(batch.inscatter, i, air.inscatter);
  }
}

}  // namespace welkin::core::WELKIN_ISA
