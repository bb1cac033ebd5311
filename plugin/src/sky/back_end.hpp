// What a back end does. The CPU is one, and each open OpenCL device is another.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "shared_types/sky_types.h"
#include "welkin/welkin.h"

namespace welkin::core {

// A prepared sky as the kernels see it.
struct SkyRef {
  const Sky* sky;
  const float* tables;
};

// 3 for one array of triples, 1 for three arrays.
__attribute__((always_inline)) inline size_t stride_of(const welkin_in3& vectors) {
  return vectors.x && vectors.y == vectors.x + 1 && vectors.z == vectors.x + 2 ? 3 : 1;
}

enum class Colour { kRgb, kXyz, kRgbOfAnyGamut };

// Optional planes are all null when absent.
struct RadianceBatch {
  int parts;
  Colour colour;
  welkin_in3 directions;
  welkin_out3 colours;
};

struct SpectralBatch {
  int parts;
  welkin_in3 directions;
  size_t planes, plane_size;
  const float* wavelengths;
  float* radiance;
};

struct SampleBatch {
  int parts;
  const float *u1, *u2;
  welkin_in3 normals;
  welkin_out3 directions;
  float* pdfs;
  welkin_out3 colours;
};

struct PdfBatch {
  int parts;
  welkin_in3 directions, normals;
  float* pdfs;
};

struct AerialBatch {
  welkin_in3 directions;
  const float* metres;
  welkin_out3 transmittance, inscatter;
};

struct Built;

// A sky's tables begin with the segments that a device builds, one after another. Equal ids mean equal
// contents, so that a device can tell which it already has.
struct TableSegment {
  uint64_t id;
  size_t end;  // in floats

  bool operator==(const TableSegment&) const = default;
};

// How one segment is filled: by copying it from a donor's tables, or else by running stages.
struct BuildPass {
  TableSegment segment;
  const float* donor;
  size_t inputs_end;  // up to here the host has written the segment, for the stages to read
  std::span<const std::string_view> stages;  // names from kernels/build_stages.h
};

struct BuildPlan {
  std::span<const BuildPass> passes;
  size_t work_floats;  // for the stages' own use
  // Called once, perhaps while the device works. It may append to the tables, within what is reserved.
  std::function<void()> meanwhile;
};

struct Rows {
  int first, end;
};

}  // namespace welkin::core

struct welkin_device {
  welkin_device() = default;
  welkin_device(const welkin_device&) = delete;
  welkin_device& operator=(const welkin_device&) = delete;
  virtual ~welkin_device() = default;

  virtual void run(const welkin_sky& sky, size_t count, const welkin::core::RadianceBatch& batch) = 0;
  virtual void run(const welkin_sky& sky, size_t count, const welkin::core::SpectralBatch& batch) = 0;
  virtual void run(const welkin_sky& sky, size_t count, const welkin::core::SampleBatch& batch) = 0;
  virtual void run(const welkin_sky& sky, size_t count, const welkin::core::PdfBatch& batch) = 0;
  virtual void run(const welkin_sky& sky, size_t count, const welkin::core::AerialBatch& batch) = 0;

  virtual void build(welkin::core::Built& built, const welkin::core::BuildPlan& plan) = 0;

  // One point of the sky for each pixel, as linear RGBA or as display bytes.
  virtual void draw(const welkin_sky& sky, const SkyView& view, welkin::core::Rows rows, float* pixels) = 0;
  virtual void draw(const welkin_sky& sky, const SkyView& view, welkin::core::Rows rows,
                    uint32_t* pixels) = 0;
};
