// A program's standard streams and signals. No library uses these.
#pragma once

#include <cstdio>

namespace welkin::core {

// Paths that stand for whatever the streams are connected to.
inline constexpr const char *kStandardInputPath = "/dev/stdin", *kStandardOutputPath = "/dev/stdout";

bool is_terminal(std::FILE* stream);

// std::getc without its lock, for a stream that only one thread reads.
inline int next_byte(std::FILE* stream) { return getc_unlocked(stream); }

// Has each signal that asks the program to stop call the handler. One that is being ignored, as under nohup,
// stays ignored.
void catch_interrupts(void (*handler)(int signal));

// Has a write past the limit on a file's size fail, like one to a full disk, and not end the program.
void survive_file_size_limit();

}  // namespace welkin::core
