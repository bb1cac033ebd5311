// The flat table buffer of a prepared sky.
#pragma once

#include <algorithm>
#include <new>
#include <vector>

#include "spectra/curves.hpp"

namespace welkin::core {

// Cache-line aligned, and left unfilled: a large map's tables are written once, by many threads.
template <class T>
struct RawAllocator {
  using value_type = T;
  RawAllocator() = default;
  template <class U>
  explicit RawAllocator(const RawAllocator<U>& /*other*/) {}
  T* allocate(size_t count) {
    return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{64}));
  }
  void deallocate(T* block, size_t /*count*/) { ::operator delete (block, std::align_val_t{64}); }
  void construct(T* /*place*/) {}
  bool operator==(const RawAllocator&) const = default;
};

using RawFloats = std::vector<float, RawAllocator<float>>;

class Tables {
 public:
  void reserve(size_t floats) { values_.reserve(floats); }

  // Returns the offset of `count` floats, which the caller must fill. Pointers from before are void.
  int allocate(size_t count) {
    const size_t at = values_.size();
    values_.resize(at + (count + kAlignment - 1) / kAlignment * kAlignment);
    std::fill(values_.begin() + static_cast<std::ptrdiff_t>(at + count), values_.end(), 0.0F);
    return static_cast<int>(at);
  }

  int append(const Curve& curve) {
    const int at = allocate(curve.size());
    std::ranges::copy(curve, data() + at);
    return at;
  }

  [[nodiscard]] float* data() { return values_.data(); }
  [[nodiscard]] const float* data() const { return values_.data(); }
  [[nodiscard]] size_t size() const { return values_.size(); }
  [[nodiscard]] size_t bytes() const { return values_.size() * sizeof(float); }

 private:
  static constexpr size_t kAlignment = 16;
  RawFloats values_;
};

}  // namespace welkin::core
