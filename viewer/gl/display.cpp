#include "gl/display.hpp"

#include <format>

#include "command_line/command_line.hpp"
#include "gl/sharing.hpp"

namespace welkin::viewer {

Display::Display(const std::string& device, bool try_interop) {
  const auto index = choose_device(device, true);
  if (!index) return;
  try {
    if (try_interop) device_ = open_shared_device(*index);
    sharing_ = device_ != nullptr;
    if (!device_) device_ = open_device(*index);
    name_ = describe_device(*index).name;
  } catch (const Error& error) {
    fall_back_to_cpu(error);
  }
}

void Display::fall_back_to_cpu(const Error& reason) {
  warn(std::format("{}; carrying on with the CPU", reason.what()));
  device_.reset();
  sharing_ = false;
  name_ = "CPU";
}

}  // namespace welkin::viewer
