
#include <format>
#include <numbers>

#include "commands.hpp"
#include "direction_list.hpp"
#include "text/text.hpp"

namespace welkin::cli {
namespace {

enum class Output { kRgb, kXyz, kSpectrum };

// Evaluates and prints a block of rows at a time, so that memory does not grow with the list.
class Table {
 public:
  explicit Table(const CommandLine& line)
      : wavelengths_(wavelengths_of(line)),
        output_(output_of(line)),
        parts_(parts_of(line)),
        device_(line.device(kGpuPays)),
        light_(line.params, nullptr, device_.get()) {
    for (int nm = 360; output_ == Output::kSpectrum && !line.has("--wavelengths") && nm <= 830; nm += 10)
      wavelengths_.push_back(static_cast<float>(nm));
    const std::string columns = output_ == Output::kRgb   ? "r,g,b"
                                : output_ == Output::kXyz ? "X,Y,Z"
                                                          : text::joined(wavelengths_, ",");
    text_ = std::format("elevation,azimuth,{}\n", columns);
  }

  void add(Angles angles) {
    rows_.push_back(angles);
    if (rows_.size() * columns() >= size_t{1} << 18) flush();
  }

  void flush() {
    const std::vector<float> values = evaluate();
    for (size_t i = 0; i < rows_.size(); ++i) {
      text::append_decimal(text_, rows_[i].elevation);
      text::append_decimal(text_ += ',', rows_[i].azimuth);
      for (size_t c = 0; c < columns(); ++c) text::append_decimal(text_ += ',', values[c * rows_.size() + i]);
      text_.push_back('\n');
    }
    std::fwrite(text_.data(), 1, text_.size(), stdout);
    text_.clear();
    rows_.clear();
  }

 private:
  static Output output_of(const CommandLine& line) {
    const auto typed = static_cast<Output>(line.choice("--output", {"rgb", "xyz", "spectrum"}));
    if (!line.has("--wavelengths")) return typed;
    if (line.has("--output") && typed != Output::kSpectrum)
      throw Error("--wavelengths goes with --output spectrum");
    return Output::kSpectrum;
  }

  [[nodiscard]] size_t columns() const { return output_ == Output::kSpectrum ? wavelengths_.size() : 3; }

  // Column by column.
  [[nodiscard]] std::vector<float> evaluate() const {
    const size_t count = rows_.size();
    std::vector<float> x(count), y(count), z(count), values(columns() * count), wavelengths;
    for (size_t i = 0; i < count; ++i) {
      const double elevation = rows_[i].elevation * std::numbers::pi / 180,
                   azimuth = rows_[i].azimuth * std::numbers::pi / 180;
      x[i] = static_cast<float>(std::cos(elevation) * std::sin(azimuth));
      y[i] = static_cast<float>(std::cos(elevation) * std::cos(azimuth));
      z[i] = static_cast<float>(std::sin(elevation));
    }
    const welkin_in3 directions{x.data(), y.data(), z.data()};
    if (output_ == Output::kSpectrum) {
      for (const float nm : wavelengths_) wavelengths.insert(wavelengths.end(), count, nm);
      check(welkin_batch_spectral(light_.handle(), device_.get(), count, parts_, &directions, columns(),
                                  wavelengths.data(), values.data()));
    } else {
      const welkin_out3 colours{values.data(), values.data() + count, values.data() + 2 * count};
      check((output_ == Output::kRgb ? welkin_batch_radiance : welkin_batch_xyz)(
          light_.handle(), device_.get(), count, parts_, &directions, &colours));
    }
    return values;
  }

  std::vector<float> wavelengths_;
  Output output_;
  int parts_;
  Device device_;
  Light light_;
  std::vector<Angles> rows_;
  std::string text_;
};

void run(const CommandLine& line) {
  for (const char* flag : {"--color-space", "--white-balance"}) {
    if (line.has(flag)) warn(std::format("{} is for images; eval prints the sky's own Rec.709 or XYZ", flag));
  }
  Table table(line);
  DirectionList list(stdin);
  while (const auto angles = list.next()) table.add(*angles);
  table.flush();
}

}  // namespace

Command eval_command() {
  return {{"eval",
           "Print the radiance for each elevation,azimuth row on standard input",
           {kNoSun,
            {"--output", "rgb|xyz|spectrum", "Rec.709 or XYZ in cd/m2, or W/(m2 sr nm) [rgb]"},
            {"--wavelengths", "NM,...", "Those of the spectrum [every 10 nm]"}}},
          run};
}

}  // namespace welkin::cli
