// Radiance's matrix format, as gendaymtx writes it.
#include <tbb/parallel_pipeline.h>

#include <bit>
#include <cstring>
#include <format>
#include <iostream>

#include "api/guard.hpp"
#include "formats/atomic_file.hpp"
#include "formats/safeguards.hpp"
#include "parameters/setting.hpp"
#include "sky/parts.hpp"
#include "sums/sky_matrix.hpp"
#include "system/read_file.hpp"
#include "system/threads.hpp"
#include "welkin/files.h"

using namespace welkin;
using namespace welkin::core;

namespace {

// Printing tens of millions of numbers is nearly all of the work. They are rounded to 1 part in 1000, which
// is finer than gendaymtx prints, so that there are few enough to format each just once.
class Numerals {
 public:
  Numerals() : texts_(kEnd - kFirst) {
    for (uint32_t key = kFirst; key < kEnd; ++key) {
      Text& text = texts_[key - kFirst];
      text.back() = static_cast<char>(
          std::format_to(text.data(), "{:.4g} ", std::bit_cast<float>(key << kDropped)) - text.data());
    }
  }

  static constexpr size_t kRoom = 16;

  // With a blank after it. Needs kRoom bytes.
  char* print(float value, char* out) const {
    const uint32_t key = (std::bit_cast<uint32_t>(value) + (1U << (kDropped - 1))) >> kDropped;
    if (key < kFirst || key >= kEnd) return std::format_to(out, "{:.4g} ", value);
    const Text& text = texts_[key - kFirst];
    std::memcpy(out, text.data(), kRoom);
    return out + text.back();
  }

 private:
  using Text = std::array<char, kRoom>;  // ending in its length
  static constexpr uint32_t kDropped = 14, kFirst = std::bit_cast<uint32_t>(0x1p-8F) >> kDropped,
                            kEnd = std::bit_cast<uint32_t>(0x1p12F) >> kDropped;
  std::vector<Text> texts_;
};

// Some rows on their way to the file.
struct Block {
  size_t first_row = 0, rows = 0;
  std::vector<float> rgb;
  std::vector<char, RawAllocator<char>> encoded;
  std::span<const char> bytes;

  void encode_text(size_t columns, const Numerals& numerals) {
    encoded.resize(rgb.size() * 11 + rows + Numerals::kRoom);
    char* out = encoded.data();
    for (size_t row = 0; row < rows; ++row) {
      for (const float* cell = &rgb[3 * row * columns]; cell != rgb.data() + 3 * (row + 1) * columns;
           cell += 3) {
        if (cell[1] == 0) {
          out = std::copy_n("0 0 0 ", 6, out);
        } else {
          for (size_t c = 0; c < 3; ++c) out = numerals.print(cell[c], out);
        }
        out[-1] = '\n';
      }
      *out++ = '\n';
    }
    bytes = {encoded.data(), out};
  }

  void encode_binary(size_t columns, bool doubles) {
    const size_t count = 3 * rows * columns;
    bytes = {reinterpret_cast<const char*>(rgb.data()), count * sizeof(float)};
    if (!doubles) return;
    encoded.resize(count * sizeof(double));
    std::copy_n(rgb.data(), count, reinterpret_cast<double*>(encoded.data()));
    bytes = encoded;
  }
};

void write_header(std::ostream& out, const SkyMatrix& matrix, const Site& site, int format) {
  const std::string order = format == WELKIN_MATRIX_ASCII
                                ? ""
                                : std::format("BigEndian={:d}\n", std::endian::native == std::endian::big);
  out << std::format(
      "#?RADIANCE\nSOFTWARE=Welkin {}\nLATLONG= {:.8f} {:.8f}\nNROWS={}\nNCOLS={}\nNCOMP=3\n{}FORMAT={}\n\n",
      welkin_version(), site.latitude, site.longitude, matrix.rows(), matrix.columns(), order,
      std::array{"ascii", "float", "double"}[static_cast<size_t>(format)]);
}

// Blocks are computed on all threads while earlier ones are written.
void write_rows(std::ostream& out, const SkyMatrix& matrix, const welkin_matrix_options& options) {
  const size_t rows_each = std::clamp<size_t>(300000 / (matrix.columns() + 1), 4, 32);
  const auto numerals =
      options.format == WELKIN_MATRIX_ASCII ? std::optional<Numerals>(std::in_place) : std::nullopt;
  std::vector<Block> blocks(static_cast<size_t>(std::min(thread_count(), 8)));
  size_t next_row = 0;
  const auto next_block = [&] {
    Block* block = &blocks[next_row / rows_each % blocks.size()];
    block->first_row = std::exchange(next_row, next_row + rows_each);
    return block;
  };
  const auto start = [&](tbb::flow_control& flow) {
    if (next_row >= matrix.rows()) flow.stop();
    return next_block();
  };
  const auto compute = [&](Block* block) {
    block->rows = std::min(rows_each, matrix.rows() - block->first_row);
    block->rgb.resize(3 * rows_each * matrix.columns());
    matrix.fill(block->first_row, block->rows, block->rgb.data());
    numerals ? block->encode_text(matrix.columns(), *numerals)
             : block->encode_binary(matrix.columns(), options.format == WELKIN_MATRIX_DOUBLE);
    return block;
  };
  const auto write = [&](Block* block) {
    if (options.progress && options.progress(options.user, static_cast<double>(block->first_row) /
                                                               static_cast<double>(matrix.rows())) != 0)
      throw Error("cancelled", WELKIN_CANCELLED);
    if (!out.write(block->bytes.data(), std::ssize(block->bytes)))
      throw Error("cannot write the matrix: " + std::generic_category().message(errno), WELKIN_FILE_ERROR);
  };
  if (blocks.size() == 1) {
    while (next_row < matrix.rows()) write(compute(next_block()));
    return;
  }
  tbb::parallel_pipeline(blocks.size(),
                         tbb::make_filter<void, Block*>(tbb::filter_mode::serial_in_order, start) &
                             tbb::make_filter<Block*, Block*>(tbb::filter_mode::parallel, compute) &
                             tbb::make_filter<Block*, void>(tbb::filter_mode::serial_in_order, write));
}

}  // namespace

welkin_status welkin_write_matrix(const welkin_params* params, const welkin_matrix_options* options,
                                  const char* path) {
  return guarded([&] {
    if (required(options, "options")->subdivisions < 1 || options->subdivisions > WELKIN_MAX_SUBDIVISIONS)
      throw Error(std::format("subdivisions must be from 1 to {}", WELKIN_MAX_SUBDIVISIONS));
    if (options->format < WELKIN_MATRIX_ASCII || options->format > WELKIN_MATRIX_DOUBLE)
      throw Error(std::format("there is no matrix format {}", options->format));
    if (path) check_not_input(*required(params, "params"), path);
    const SkyMatrix matrix(*required(params, "params"), options->period,
                           options->solar ? Quantity::kSolar : Quantity::kVisible, options->subdivisions,
                           valid_parts(options->parts));
    std::optional<AtomicFile> file;
    std::ostream& out = path ? file.emplace(path).stream() : std::cout;
    write_header(out, matrix, site_of(*params), options->format);
    write_rows(out, matrix, *options);
    if (file) file->commit();
  });
}
