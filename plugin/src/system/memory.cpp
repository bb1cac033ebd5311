#include "system/memory.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace welkin::core {

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace welkin::core
