// The checks that run when a device opens must be able to fail.
#include "opencl/platforms.hpp"
#include "opencl/program.hpp"
#include "support/checks.hpp"

using namespace welkin::test;
using doctest::Contains;

namespace {

// Builds the library's program with one piece of its source replaced.
std::string error_with(const std::string& original, const std::string& replacement) {
  std::string source = welkin::core::program_source();
  const size_t at = source.find(original);
  REQUIRE(at != std::string::npos);
  source.replace(at, original.size(), replacement);
  const cl::Device& device = welkin::core::known_device(0).device;
  return error_of(
      [&] { welkin::core::checked_program(cl::CommandQueue(cl::Context(device), device), source); });
}

}  // namespace

TEST_SUITE("probe") {
  TEST_CASE("a field added on one side only is named") {
    CHECK(error_with("float sun_solid_angle;", "float added; float sun_solid_angle;").c_str() ==
          Contains("the offset of PhysicalSkyLight.sun_solid_angle is 112 there and 108 on the host"));
  }

  TEST_CASE("a member that grew is named") {
    CHECK(error_with("float gain[3];", "float gain[4];").c_str() ==
          Contains("the size of EnvironmentLight.gain"));
  }

  TEST_CASE("a faulty 8-bit conversion is caught") {
    CHECK(error_with("level, 0.0f, 255.0f)", "level, 0.0f, 999.0f)").c_str() ==
          Contains("converts 1.01 to the byte 256"));
  }

  TEST_CASE("a failed build gives the device, the options and the real file and line") {
    const std::string marker = "angles.cos2_gamma = ";
    std::ifstream file(WELKIN_SOURCE_DIR "/kernels/perez/dome.h");
    int line = 1;
    for (std::string text; std::getline(file, text) && text.find(marker) == std::string::npos;) ++line;
    const std::string error = error_with(marker, "angles.no_such_member = ");
    INFO(error);
    CHECK(error.c_str() == Contains(welkin::core::known_device(0).name.c_str()));
    CHECK(error.c_str() == Contains("-cl-mad-enable"));
    CHECK(error.c_str() == Contains(("kernels/perez/dome.h:" + std::to_string(line)).c_str()));
  }
}
