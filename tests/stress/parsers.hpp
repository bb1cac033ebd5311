// Feeds bytes to each parser that is our own. A refusal is fine; whatever is accepted must be sound.
#pragma once

#include <string_view>

namespace welkin::test {

// The first byte picks the parser. Throws std::logic_error for a fault.
void parse_bytes(std::string_view bytes);

}  // namespace welkin::test
