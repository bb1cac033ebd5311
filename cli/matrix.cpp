#include "commands.hpp"
#include "progress.hpp"
#include "welkin/files.h"

namespace welkin::cli {
namespace {

void run(const CommandLine& line) {
  const bool to_file = line.has("--output") && !prints_output(line);
  if (to_file) check_output(line);
  if (line.has("--sun-only")) refuse_flags(line, "--no-sun", "with --sun-only");
  const auto period = period_of(line);
  welkin_matrix_options options{};
  options.period = period ? &*period : nullptr;
  options.subdivisions = line.whole_number("--subdivisions", 1, 1, WELKIN_MAX_SUBDIVISIONS);
  options.parts = line.has("--sun-only") ? WELKIN_SUN : parts_of(line);
  options.solar = line.has("--solar");
  options.format = static_cast<int>(line.choice("--format", {"ascii", "float", "double"}));
  Progress progress("summing");
  options.progress = Progress::report;
  options.user = &progress;
  check(
      welkin_write_matrix(line.params.handle(), &options, to_file ? line.text("--output").c_str() : nullptr));
}

}  // namespace

Command matrix_command() {
  return {{"matrix",
           "Write a weather file's skies as a matrix for Radiance, as gendaymtx does",
           {{"-o,--output", "FILE", "[standard output]"},
            {"-m,--subdivisions", "N",
             "1 is Tregenza's 145 patches; 2, 4 and 6 are Reinhart's 577, 2305 and 5185 [1]"},
            {"--format", "ascii|float|double", "[ascii]"},
            {"--solar", "", "The radiance of the whole solar spectrum, not of visible light"},
            kNoSun,
            {"--sun-only", "", "Leave out the sky and the ground"},
            {"--until", "TIME", "Only the records from --time to this"}}},
          run};
}

}  // namespace welkin::cli
