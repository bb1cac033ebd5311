#pragma once

#include <cstddef>

namespace welkin::core {

// A hint, which does nothing on a system that takes none.
void prefer_huge_pages(void* block, size_t bytes);

}  // namespace welkin::core
