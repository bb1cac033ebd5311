#include "stress/parsers.hpp"

#include <filesystem>
#include <sstream>

#include "support/checks.hpp"

using namespace welkin::test;

TEST_SUITE("parsers") {
  TEST_CASE("the fuzzer's seeds and findings, and seeded damage to each, are read or refused") {
    Random random;
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(WELKIN_SOURCE_DIR "/tests/stress/corpus")) {
      const std::string clean =
          (std::ostringstream() << std::ifstream(entry.path(), std::ios::binary).rdbuf()).str();
      const auto anywhere = [&](const std::string& text) {
        return 1 + static_cast<size_t>(random.unit() * static_cast<float>(text.size() - 1));
      };
      std::string damaged = clean;
      for (int i = 0; i < 1000; ++i) {
        INFO(damaged);
        REQUIRE_NOTHROW(parse_bytes(damaged));
        if (i % 3 == 0) damaged = clean;
        damaged.replace(anywhere(damaged), static_cast<size_t>(3 * random.unit()),
                        clean.substr(anywhere(clean), static_cast<size_t>(4 * random.unit())));
      }
      ++files;
    }
    CHECK(files >= 5);
  }
}
