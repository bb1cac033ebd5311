// The bundles of Welkin 0.1.0, which hold no checksums.
#pragma once

#include <string>
#include <string_view>

namespace welkin::core {

// Whether a bundle's text file is, apart from the figures of its sun, word for word what that release wrote.
bool is_unsealed_export(std::string_view name, std::string text);

}  // namespace welkin::core
