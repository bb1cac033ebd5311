#include <tbb/parallel_for.h>

#include <optional>

#include "back_ends.hpp"

#include "kernels/path.h"

#if defined(__x86_64__) && defined(__ELF__) && !defined(__SANITIZE_THREAD__)
#define TRACER_WIDE __attribute__((target_clones("avx2", "default")))
#else
#define TRACER_WIDE
#endif

namespace welkin::tracer {
namespace {

TRACER_WIDE void trace_span(const tracer_world& world, TracerPixel* film, int left, int right, int y,
                            int first, int count) {
  for (int x = left; x < right; ++x) tracer_add_samples(&world, film, x, y, first, count);
}

TRACER_WIDE void display_row(const SkyView& view, const TracerPixel* row, int y, uint32_t* rgba) {
  for (int x = 0; x < view.width; ++x)
    rgba[x] = welkin_display_pixel(welkin_shown(&view, tracer_mean(row + x)), x, y);
}

class CpuTracer final : public Tracer {
 public:
  void set(const std::shared_ptr<const Scene>& scene, const Light& light, const TracerFrame& frame) override {
    scene_ = scene;
    light_ = light;
    frame_ = frame;
    film_.resize(static_cast<size_t>(frame.view.width) * static_cast<size_t>(frame.view.height));
    world_ = {static_cast<const Sky*>(welkin_sky_data(light.handle(), nullptr)),
              welkin_sky_tables(light.handle(), nullptr),
              &frame_,
              scene->nodes.data(),
              scene->triangles.data(),
              scene->normals.data(),
              scene->instances.data(),
              scene->materials.data()};
  }

  void add_samples(int first_row, int end_row, int first, int count) override {
    constexpr int kSpan = 64;
    const int width = frame_.view.width, spans = (width + kSpan - 1) / kSpan;
    tbb::parallel_for(first_row * spans, end_row * spans, [&](int span) {
      const int left = span % spans * kSpan;
      trace_span(world_, film_.data(), left, std::min(left + kSpan, width), span / spans, first, count);
    });
  }

  std::vector<float> radiance(size_t first, size_t count) override {
    return means_of(std::span(film_).subspan(first, count));
  }

  using Tracer::display;
  void display(uint32_t* rgba) override {
    tbb::parallel_for(0, frame_.view.height, [&](int y) {
      const std::ptrdiff_t row = std::ptrdiff_t{y} * frame_.view.width;
      display_row(frame_.view, film_.data() + row, y, rgba + row);
    });
  }

 private:
  std::shared_ptr<const Scene> scene_;
  std::optional<Light> light_;
  TracerFrame frame_{};
  tracer_world world_{};
  std::vector<TracerPixel> film_;
};

}  // namespace

std::unique_ptr<Tracer> make_cpu_tracer() { return std::make_unique<CpuTracer>(); }

}  // namespace welkin::tracer
