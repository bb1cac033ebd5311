// The flat table buffer of a prepared sky.
#pragma once

#include <algorithm>
#include <functional>
#include <new>
#include <stdexcept>
#include <vector>

#include "spectra/curves.hpp"
#include "system/memory.hpp"

namespace welkin::core {

// Cache-line aligned, and left unfilled: a large map's tables are written once, by many threads.
template <class T>
struct RawAllocator {
  using value_type = T;
  RawAllocator() = default;
  template <class U>
  explicit RawAllocator(const RawAllocator<U>& /*other*/) {}
  T* allocate(size_t count) {
    void* block = ::operator new(count * sizeof(T), alignment(count));
    // Random look-ups in a large map would otherwise miss the TLB nearly every time.
    if (count * sizeof(T) >= 2 * kHugePage) prefer_huge_pages(block, count * sizeof(T));
    return static_cast<T*>(block);
  }
  void deallocate(T* block, size_t count) { ::operator delete(block, alignment(count)); }
  void construct(T* /*place*/) {}
  bool operator==(const RawAllocator&) const = default;

 private:
  static constexpr size_t kHugePage = size_t{2} << 20;
  static std::align_val_t alignment(size_t count) {
    return std::align_val_t{count * sizeof(T) >= 2 * kHugePage ? kHugePage : 64};
  }
};

using RawFloats = std::vector<float, RawAllocator<float>>;

class Tables {
 public:
  // Each table begins on a cache line.
  static size_t padded(size_t floats) { return (floats + kAlignment - 1) / kAlignment * kAlignment; }

  void reserve(size_t floats) { values_.reserve(floats); }

  // Returns the offset of `count` floats, which the caller must fill. Pointers from before are void.
  int allocate(size_t count) {
    const size_t at = values_.size();
    if (pinned_ && at + padded(count) > values_.capacity())
      throw std::length_error("too little was reserved for a sky's tables");
    values_.resize(at + padded(count));
    std::fill(values_.begin() + static_cast<std::ptrdiff_t>(at + count), values_.end(), 0.0F);
    return static_cast<int>(at);
  }

  // For a time when a device reads the tables: an allocation beyond what is reserved then throws.
  void without_moving(const std::function<void()>& body) {
    pinned_ = true;
    body();
    pinned_ = false;
  }

  int append(const Curve& curve) {
    const int at = allocate(curve.size());
    std::ranges::copy(curve, data() + at);
    return at;
  }

  // Three curves and a fourth, interleaved.
  int append(const std::array<Curve, 3>& three, const Curve& fourth) {
    const int at = allocate(4 * fourth.size());
    for (size_t i = 0; i < fourth.size(); ++i)
      std::ranges::copy(std::array{three[0][i], three[1][i], three[2][i], fourth[i]}, data() + at + 4 * i);
    return at;
  }

  [[nodiscard]] float* data() { return values_.data(); }
  [[nodiscard]] const float* data() const { return values_.data(); }
  [[nodiscard]] size_t size() const { return values_.size(); }
  [[nodiscard]] size_t reserved_bytes() const { return values_.capacity() * sizeof(float); }
  [[nodiscard]] size_t bytes() const { return values_.size() * sizeof(float); }

 private:
  static constexpr size_t kAlignment = 16;
  RawFloats values_;
  bool pinned_ = false;
};

}  // namespace welkin::core
