#include "opencl/trial.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <fstream>

#include "opencl/platforms.hpp"
#include "opencl/program.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace welkin::core {
namespace {

namespace fs = std::filesystem;

fs::path marker_for(const KnownDevice& known) {
  const fs::path cache = cache_folder();
  if (cache.empty()) return {};
  const size_t key = std::hash<std::string>()(known.name + known.platform + known.driver + program_source());
  return cache / "welkin" / std::format("kernels-{:016x}.ok", key);
}

fs::path trial_program() {
  return binary_holding(program_source()).parent_path() / WELKIN_TRIAL_FROM_LIBRARY;
}

}  // namespace

void try_compiler(const cl::Device& device) {
  const auto& all = known_devices();
  const auto known = std::ranges::find(all, device.getInfo<CL_DEVICE_NAME>(), &KnownDevice::name);
  if (known == all.end()) return;
  const fs::path marker = marker_for(*known);
  std::error_code ignored;
  if (fs::exists(marker, ignored)) return;

  const auto ending = run_silently(trial_program(), std::to_string(known - all.begin()));
  if (!ending || (!ending->by_signal && ending->code == kTrialFailedCleanly)) return;
  if (ending->code != 0) {
    throw Error(std::format("the compiler of OpenCL device '{}' (driver {}) crashed with {} {}", known->name,
                            known->driver, ending->by_signal ? "signal" : "exit status", ending->code),
                WELKIN_COMPILER_CRASHED);
  }
  fs::create_directories(marker.parent_path(), ignored);
  std::ofstream(marker) << known->name << '\n';
}

}  // namespace welkin::core
