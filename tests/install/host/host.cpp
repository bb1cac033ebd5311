// A host with a C++ runtime and a heap of its own. It prints a line for each thing that passes between that
// runtime and Welkin's.
#include <welkin/files.h>
#include <welkin/kernels/welkin_light.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <welkin/welkin.hpp>

// Its blocks are not malloc's, so the program crashes if one goes to the wrong heap.
constexpr size_t kHeader = 16;
[[gnu::noinline]] void* operator new(size_t size) {
  auto* whole = static_cast<char*>(std::malloc(size + kHeader));
  return whole + kHeader;
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block) std::free(static_cast<char*>(block) - kHeader);
}
void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

namespace {

welkin::Light light_of_map(const char* path) {
  welkin::Params params;
  welkin::check(
      welkin_params_read_files(params.set("model", "environment").set("map", path).handle(), nullptr));
  return welkin::Light(params);
}

template <class Body>
void print_error(Body&& body) {
  try {
    body();
  } catch (const welkin::Error& error) {
    std::cout << error.what() << '\n';
  }
}

}  // namespace

int main() {
  const welkin::Light light(welkin::Params::built_in("afternoon").set("turbidity", 3));
  std::cout << light.figure("global_horizontal_lux").value_or(0) << '\n';

  const welkin::Vec3 up{0, 0, 1};
  size_t bytes = 0;
  const auto* sky = static_cast<const Sky*>(welkin_sky_data(light.handle(), &bytes));
  const float* tables = welkin_sky_tables(light.handle(), &bytes);
  std::cout << welkin_radiance(sky, tables, welkin_load3(up.data()), WELKIN_SKY).y / light.radiance(up)[1]
            << '\n';

  welkin_bake_options options{};
  options.view.width = 256;
  options.view.parts = WELKIN_SKY;
  options.view.absolute = 1;
  welkin::check(welkin_bake(light.handle(), nullptr, &options, "sky.exr"));
  std::cout << light_of_map("sky.exr").radiance(up)[1] / light.radiance(up)[1] << '\n';

  const welkin::Params berlin = welkin::Params().set("timezone", "Europe/Berlin");
  std::cout << berlin.time_text(berlin.time("2024-06-21T12:00Z")) << '\n';

  // Thrown by Welkin, by the C++ library in it, and by OpenEXR.
  print_error([] { welkin::Params().set("turbidity", -1.5); });
  print_error([] { welkin::Params().set("timezone", "Europe/Nowhere"); });
  std::filesystem::resize_file("sky.exr", 100);
  print_error([] { light_of_map("sky.exr"); });
  std::cout << std::uncaught_exceptions() << '\n';
}
