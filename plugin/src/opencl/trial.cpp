#include "opencl/trial.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <format>
#include <fstream>
#include <optional>

#include "opencl/platforms.hpp"
#include "opencl/program.hpp"

namespace welkin::core {
namespace {

namespace fs = std::filesystem;

fs::path marker_for(const KnownDevice& known) {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  if (!(cache && *cache) && !home) return {};
  const size_t key = std::hash<std::string>()(known.name + known.platform + known.driver + program_source());
  return (cache && *cache ? fs::path(cache) : fs::path(home) / ".cache") / "welkin" /
         std::format("kernels-{:016x}.ok", key);
}

fs::path trial_program() {
  Dl_info library{};
  dladdr(program_source(), &library);
  return fs::path(library.dli_fname).parent_path() / WELKIN_TRIAL_FROM_LIBRARY;
}

// Its wait status; nothing if it could not be run or waited for.
std::optional<int> run_trial(size_t index) {
  std::string program = trial_program().string(), argument = std::to_string(index);
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  posix_spawn_file_actions_t silent;
  posix_spawn_file_actions_init(&silent);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&silent, stream, "/dev/null", O_RDWR, 0);
  pid_t child = 0;
  const int failure = posix_spawn(&child, program.c_str(), &silent, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&silent);
  if (failure) return std::nullopt;
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

}  // namespace

void try_compiler(const cl::Device& device) {
  const auto& all = known_devices();
  const auto known = std::ranges::find(all, device.getInfo<CL_DEVICE_NAME>(), &KnownDevice::name);
  if (known == all.end()) return;
  const fs::path marker = marker_for(*known);
  std::error_code ignored;
  if (fs::exists(marker, ignored)) return;

  constexpr int kNotLoadable = 127;
  const auto status = run_trial(static_cast<size_t>(known - all.begin()));
  if (!status || (WIFEXITED(*status) &&
                  (WEXITSTATUS(*status) == kTrialFailedCleanly || WEXITSTATUS(*status) == kNotLoadable)))
    return;
  if (*status != 0) {
    const std::string how = WIFSIGNALED(*status) ? std::format("signal {}", WTERMSIG(*status))
                                                 : std::format("exit status {}", WEXITSTATUS(*status));
    throw Error(std::format("the compiler of OpenCL device '{}' (driver {}) crashed with {}", known->name,
                            known->driver, how),
                WELKIN_COMPILER_CRASHED);
  }
  fs::create_directories(marker.parent_path(), ignored);
  std::ofstream(marker) << known->name << '\n';
}

}  // namespace welkin::core
