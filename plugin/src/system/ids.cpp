#include "system/ids.hpp"

#include <atomic>

namespace welkin::core {

uint64_t fresh_id() {
  static std::atomic<uint64_t> last{0};
  return ++last;
}

}  // namespace welkin::core
