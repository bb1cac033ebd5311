#include "system/process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace welkin::core {

std::filesystem::path binary_holding(const void* address) {
  Dl_info binary{};
  dladdr(address, &binary);
  return binary.dli_fname;
}

std::optional<Ending> run_silently(const std::filesystem::path& program, std::string argument) {
  std::string name = program.string();
  const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
  posix_spawn_file_actions_t silent;
  posix_spawn_file_actions_init(&silent);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&silent, stream, "/dev/null", O_RDWR, 0);
  pid_t child = 0;
  const int failure = posix_spawn(&child, name.c_str(), &silent, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&silent);
  if (failure) return std::nullopt;
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  if (WIFSIGNALED(status)) return Ending{.by_signal = true, .code = WTERMSIG(status)};
  constexpr int kLoaderFailed = 127;
  if (WEXITSTATUS(status) == kLoaderFailed) return std::nullopt;
  return Ending{.by_signal = false, .code = WEXITSTATUS(status)};
}

}  // namespace welkin::core
