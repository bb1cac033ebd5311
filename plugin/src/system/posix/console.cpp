#include "system/console.hpp"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace welkin::core {

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void catch_interrupts(void (*handler)(int signal)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace welkin::core
