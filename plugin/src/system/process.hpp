// Finding and running a helper program.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace welkin::core {

// The file of the library or program in whose code or constants this address lies.
std::filesystem::path binary_holding(const void* address);

struct Ending {
  bool by_signal;
  int code;  // the signal's number, or else the exit status
};

// Runs a program to its end, with no input and its output discarded. Nothing if it could not be started or
// waited for.
std::optional<Ending> run_silently(const std::filesystem::path& program, std::string argument);

}  // namespace welkin::core
