// The atmosphere's marches, with the eight bands in vector registers.
#include "cpu/simd/block.hpp"
#include "kernels/aerial.h"
#include "kernels/atmosphere/build.h"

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

#define WELKIN_BUILD_STAGE(name, items, by_band, call)                                \
  {(items), [](const Sky* given, [[maybe_unused]] float* __restrict tables,           \
               [[maybe_unused]] float* __restrict work, size_t first, size_t end) {   \
     [[maybe_unused]] const FlushSubnormals flush;                                    \
     Sky local = *given;                                                              \
     make_constant<WELKIN_SKY_ATMOSPHERE>(local);                                     \
     [[maybe_unused]] const Sky* sky = &local;                                        \
     [[maybe_unused]] const AtmosphereLight* air = &local.light.atmosphere;           \
     for (int item = static_cast<int>(first); item < static_cast<int>(end); ++item) { \
       for (int band = 0; band < ((by_band) ? 8 : 1); band += WELKIN_LANES) (call);   \
     }                                                                                \
   }},

const BuildStage kFieldStages[] = {WELKIN_FIELD_STAGES(WELKIN_BUILD_STAGE){}};
const BuildStage kViewStages[] = {WELKIN_VIEW_STAGES(WELKIN_BUILD_STAGE){}};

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
