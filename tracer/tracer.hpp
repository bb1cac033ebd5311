// A small progressive path tracer that uses the sky as any host would. One source runs on the CPU and on
// OpenCL.
#pragma once

#include <memory>
#include <welkin/opencl.hpp>
#include <welkin/welkin.hpp>

#include "scene.hpp"

namespace welkin::tracer {

// How a scene is seen, apart from its light.
struct Shot {
  Camera camera;
  int width = 0, height = 0;
  bool ground = true, false_colour = false;
  float metres_per_unit = 1;
};

TracerFrame frame_of(const Scene& scene, const Light& light, const Shot& shot);

class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  // Samples already taken stay, for when only the display changes.
  virtual void set(const std::shared_ptr<const Scene>& scene, const Light& light,
                   const TracerFrame& frame) = 0;
  // Returns when done. Each row must get its samples in order, from 0.
  virtual void add_samples(int first_row, int end_row, int first, int count) = 0;

  // Mean RGB in cd/m2, of pixels counted from the top left.
  virtual std::vector<float> radiance(size_t first, size_t count) = 0;
  virtual void display(uint32_t* rgba) = 0;
  // Enqueues the same into an RGBA8 image, on an OpenCL device.
  virtual void display(cl_mem /*image*/) {}
};

// On the CPU for a null device.
std::unique_ptr<Tracer> make_tracer(const Device& device);

// Paces a tracer, so that no step keeps a window or an interrupt waiting.
class Progression {
 public:
  void restart(int height, int wanted);
  // Takes it at once, after a restart.
  void first_sample(Tracer& tracer);
  // Works for about this long. Returns whether every row now has more samples.
  bool advance(Tracer& tracer, double seconds);

  [[nodiscard]] int samples() const { return samples_; }
  [[nodiscard]] bool done() const { return samples_ >= wanted_; }
  [[nodiscard]] double fraction() const { return (samples_ + 1.0 * batch_ * row_ / height_) / wanted_; }

 private:
  int height_ = 1, wanted_ = 0;
  int samples_ = 0, batch_ = 0, row_ = 0;  // of whole passes, and of the one under way
  double rows_per_second_ = 0;             // at one sample; 0 until it is known
};

}  // namespace welkin::tracer
