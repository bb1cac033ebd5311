#include "bvh.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <atomic>
#include <bit>

namespace welkin::tracer {
namespace {

float area(const Box& box) {
  const welkin_vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Item {
  Box box;
  unsigned number;
};

// Equal slices of the longest side of the items' centres.
class Slices {
 public:
  static constexpr size_t kCount = 16;

  explicit Slices(std::span<const Item> items) {
    Box centres;
    for (const Item& item : items) centres.grow(item.box.centre());
    const welkin_vec3 size = centres.size();
    axis_ = size.x >= size.y && size.x >= size.z ? &welkin_vec3::x
            : size.y >= size.z                   ? &welkin_vec3::y
                                                 : &welkin_vec3::z;
    low_ = centres.low.*axis_;
    scale_ = 0.9999F * kCount / std::max(size.*axis_, 1e-30F);
  }

  [[nodiscard]] float place(const Item& item) const {
    return ((item.box.low.*axis_ + item.box.high.*axis_) * 0.5F - low_) * scale_;
  }
  [[nodiscard]] size_t of(const Item& item) const { return static_cast<size_t>(place(item)); }

 private:
  float welkin_vec3::* axis_;
  float low_, scale_;
};

class Builder {
 public:
  Builder(std::span<Item> items, int first_triangle, std::vector<TracerNode>& nodes)
      : first_item_(items.data()), first_triangle_(first_triangle), nodes_(nodes), used_(nodes.size()) {
    nodes_.resize(nodes_.size() + items.size());
  }
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder() { nodes_.resize(used_); }

  int build(std::span<Item> items, int depth, Box& bounds) {
    const size_t cut = items.size() == 1 ? 0 : divide(items, depth);
    if (cut == 0) {
      for (const Item& item : items) bounds.grow(item.box);
      return ~static_cast<int>(first_triangle_ < 0 ? 8 * items[0].number
                                                   : 8 * (first_triangle_ + (items.data() - first_item_)) +
                                                         std::ssize(items));
    }
    const size_t index = used_++;
    std::array<Box, 2> boxes;
    const auto child = [&](size_t side) {
      nodes_[index].links[side] =
          build(side == 0 ? items.first(cut) : items.subspan(cut), depth + 1, boxes[side]);
    };
    if (items.size() > 4096) {
      tbb::parallel_invoke([&] { child(0); }, [&] { child(1); });
    } else {
      child(0);
      child(1);
    }
    std::ranges::copy(std::bit_cast<std::array<float, 12>>(boxes), nodes_[index].boxes);
    for (const Box& box : boxes) bounds.grow(box);
    return static_cast<int>(index);
  }

 private:
  // Orders the items and returns the size of the first part; 0 if they are better left as a leaf.
  [[nodiscard]] size_t divide(std::span<Item> items, int depth) const {
    const bool may_stay = first_triangle_ >= 0 && items.size() <= TRACER_LEAF_SIZE;
    if (may_stay && items.size() <= 2) return 0;
    const Slices slices(items);
    std::array<Box, Slices::kCount> boxes;
    std::array<size_t, Slices::kCount> counts{};
    for (const Item& item : items) {
      boxes[slices.of(item)].grow(item.box);
      ++counts[slices.of(item)];
    }
    std::array<Box, Slices::kCount> from = boxes;
    for (size_t i = Slices::kCount - 1; i-- > 0;) from[i].grow(from[i + 1]);

    Box before;
    size_t count = 0, best = 0;
    float least = TRACER_FAR;
    for (size_t i = 1; i < Slices::kCount; ++i) {
      before.grow(boxes[i - 1]);
      count += counts[i - 1];
      if (count == 0 || count == items.size()) continue;
      const float cost =
          area(before) * static_cast<float>(count) + area(from[i]) * static_cast<float>(items.size() - count);
      if (cost >= least) continue;
      least = cost;
      best = i;
    }
    // A node costs about as much as a triangle.
    if (may_stay && least >= area(from[0]) * static_cast<float>(items.size() - 1)) return 0;
    // Halving always ends within the depth that the kernel's stack allows.
    if (best == 0 || depth + std::bit_width(items.size()) >= TRACER_MOST_DEPTH) {
      std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                               [&](const Item& item) { return slices.place(item); });
      return items.size() / 2;
    }
    return std::partition(items.begin(), items.end(),
                          [&](const Item& item) { return slices.of(item) < best; }) -
           items.begin();
  }

  const Item* first_item_;
  int first_triangle_;
  std::vector<TracerNode>& nodes_;
  std::atomic<size_t> used_;
};

}  // namespace

Tree build_tree(std::span<const Box> boxes, int first_triangle, std::vector<TracerNode>& nodes) {
  if (boxes.empty()) return {};
  std::vector<Item> items(boxes.size());
  for (unsigned i = 0; i < items.size(); ++i) items[i] = {boxes[i], i};
  Box bounds;
  Tree tree{Builder(items, first_triangle, nodes).build(items, 0, bounds),
            std::vector<unsigned>(items.size())};
  std::ranges::transform(items, tree.order.begin(), &Item::number);
  return tree;
}

}  // namespace welkin::tracer
