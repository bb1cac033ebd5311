// The `welkin` emitter for Mitsuba 3's scalar variants. Its own frame has Z up, as Mitsuba's sunsky has.
#include <mitsuba/core/bsphere.h>
#include <mitsuba/core/fresolver.h>
#include <mitsuba/core/properties.h>
#include <mitsuba/core/util.h>
#include <mitsuba/core/warp.h>
#include <mitsuba/render/emitter.h>
#include <mitsuba/render/scene.h>

#include "text/text.hpp"

#include "../settings.hpp"

namespace mitsuba {
namespace {

std::string typed(const Properties& props, const welkin_parameter& parameter) {
  const std::string_view name = parameter.name;
  switch (props.type(name)) {
    case Properties::Type::Float:
    case Properties::Type::Integer:
      return welkin::text::of_numbers({props.get<double>(name)});
    case Properties::Type::Color:
    case Properties::Type::Vector: {
      const auto rgb = props.type(name) == Properties::Type::Color
                           ? props.get<Color<double, 3>>(name)
                           : Color<double, 3>(props.get<dr::Array<double, 3>>(name));
      return welkin::text::of_numbers({rgb[0], rgb[1], rgb[2]});
    }
    default:
      const auto text = props.get<std::string>(name);
      return (parameter.takes & WELKIN_TAKES_PATH) ? file_resolver()->resolve(text).string() : text;
  }
}

}  // namespace

template <typename Float, typename Spectrum>
class WelkinEmitter final : public Emitter<Float, Spectrum> {
 public:
  MI_IMPORT_BASE(Emitter, m_flags, m_to_world)
  MI_IMPORT_TYPES(Scene)

  explicit WelkinEmitter(const Properties& props) : Base(props), scale_(props.get<float>("scale", 1)) {
    m_flags = EmitterFlags::Infinite | EmitterFlags::SpatiallyVarying;
    absolute_ = props.get<bool>("absolute", false);
    const std::string preset = props.has_property("preset")
                                   ? file_resolver()->resolve(props.get<std::string>("preset")).string()
                                   : "";
    welkin::hosts::Settings settings;
    for (const welkin_parameter& parameter : welkin::parameters()) {
      if (props.has_property(parameter.name)) settings.values[parameter.name] = typed(props, parameter);
    }
    prepare(welkin::hosts::preset_named(preset), settings);
  }

  void traverse(TraversalCallback* callback) override {
    Base::traverse(callback);
    callback->put("to_world", m_to_world, ParamFlags::NonDifferentiable);
    callback->put("scale", scale_, ParamFlags::NonDifferentiable);
    for (auto& [name, number] : numbers_) callback->put(name, number.value, ParamFlags::NonDifferentiable);
  }

  void parameters_changed(const std::vector<std::string>& keys) override {
    welkin::hosts::Settings changes;
    for (auto& [name, number] : numbers_) {
      if (number.value != number.prepared)
        changes.values[name] = welkin::text::of_numbers({std::exchange(number.value, number.prepared)});
    }
    prepare(sky_.params(), changes);
    Base::parameters_changed(keys);
  }

  void set_scene(const Scene* scene) override {
    if (scene->bbox().valid()) bounds_ = scene->bbox().bounding_sphere();
    bounds_.radius = std::max(math::RayEpsilon<Float>, bounds_.radius * (1 + math::RayEpsilon<Float>));
  }

  [[nodiscard]] Spectrum eval(const SurfaceInteraction3f& si, Mask /*active*/) const override {
    return radiance(-si.wi, si.wavelengths);
  }

  [[nodiscard]] Spectrum eval_direction(const Interaction3f& it, const DirectionSample3f& ds,
                                        Mask /*active*/) const override {
    return radiance(ds.d, it.wavelengths);
  }

  // No normal is passed on, because a surface may be lit from behind.
  [[nodiscard]] std::pair<DirectionSample3f, Spectrum> sample_direction(const Interaction3f& it,
                                                                        const Point2f& sample,
                                                                        Mask /*active*/) const override {
    DirectionSample3f ds = dr::zeros<DirectionSample3f>();
    Color3f rgb = 0;
    ds.pdf = welkin_sky_sample(sky_.get(), sample.x(), sample.y(), nullptr, WELKIN_SUN_AND_SKY, ds.d.data(),
                               rgb.data());
    ds.dist = 2 * std::max(bounds_.radius, dr::norm(it.p - bounds_.center));
    ds.p = it.p + ds.d * ds.dist;
    ds.n = -ds.d;
    ds.uv = sample;
    ds.time = it.time;
    ds.emitter = this;
    if (ds.pdf == 0) return {ds, 0};
    if constexpr (is_spectral_v<Spectrum>) {
      return {ds, radiance(ds.d, it.wavelengths) / ds.pdf};
    } else {
      return {ds, rgb * (scale_ * sky_.scale() / ds.pdf)};
    }
  }

  [[nodiscard]] Float pdf_direction(const Interaction3f& /*it*/, const DirectionSample3f& ds,
                                    Mask /*active*/) const override {
    return welkin_sky_pdf(sky_.get(), ds.d.data(), nullptr, WELKIN_SUN_AND_SKY);
  }

  [[nodiscard]] std::pair<Wavelength, Spectrum> sample_wavelengths(const SurfaceInteraction3f& si,
                                                                   Float sample,
                                                                   Mask /*active*/) const override {
    const auto [wavelengths, weight] = sample_wavelength<Float, Spectrum>(sample);
    return {wavelengths, weight * radiance(-si.wi, wavelengths)};
  }

  // From a disc that covers the scene.
  [[nodiscard]] std::pair<Ray3f, Spectrum> sample_ray(Float time, Float for_wavelengths,
                                                      const Point2f& for_origin, const Point2f& for_direction,
                                                      Mask active) const override {
    const auto [wavelengths, spectral_weight] = sample_wavelength<Float, Spectrum>(for_wavelengths);
    Interaction3f centre = dr::zeros<Interaction3f>();
    centre.wavelengths = wavelengths;
    const auto [ds, weight] = sample_direction(centre, for_direction, active);
    const Point2f on_disc = warp::square_to_uniform_disk_concentric(for_origin);
    const Point3f origin =
        bounds_.center + Frame3f(ds.d).to_world(Vector3f(on_disc.x(), on_disc.y(), 1)) * bounds_.radius;
    return {Ray3f(origin, -ds.d, time, wavelengths),
            weight * spectral_weight * (dr::Pi<Float> * dr::square(bounds_.radius))};
  }

  [[nodiscard]] ScalarBoundingBox3f bbox() const override { return {}; }
  [[nodiscard]] std::string to_string() const override {
    return "WelkinEmitter[model = " + sky_.params().get("model") + "]";
  }

  MI_DECLARE_CLASS(WelkinEmitter)

 private:
  // A parameter that mitsuba.traverse offers.
  struct Number {
    float value, prepared;
  };

  void prepare(const welkin::Params& base, welkin::hosts::Settings settings) {
    settings.absolute = absolute_;
    float* axes[] = {settings.east.data(), settings.north.data(), settings.up.data()};
    for (size_t i = 0; i < 3; ++i) {
      const Vector3f axis = dr::normalize(m_to_world.scalar() * Vector3f(i == 0, i == 1, i == 2));
      std::copy_n(axis.data(), 3, axes[i]);
    }
    sky_.update(base, settings, [](const char* warning) { Log(Warn, "%s", warning); });
    for (const welkin_parameter& parameter : welkin::parameters()) {
      auto number = welkin::text::number(sky_.params().get(parameter.name));
      // The sun's angles are those at which it stands, also where a time puts it there.
      if (welkin::text::has_word(parameter.displaces, "time")) number = sky_.light().figure(parameter.name);
      if (parameter.name == std::string_view("gain") && sky_.params().get("gain") == "auto")
        number = sky_.light().figure("gain");
      if (!number || !welkin::text::has_word(parameter.models, sky_.params().get("model")) ||
          parameter.maximum == 0)
        continue;
      numbers_[parameter.name] = {static_cast<float>(*number), static_cast<float>(*number)};
    }
  }

  [[nodiscard]] Spectrum radiance(const Vector3f& direction,
                                  [[maybe_unused]] const Wavelength& wavelengths) const {
    Spectrum value = 0;
    if constexpr (is_spectral_v<Spectrum>) {
      // Mitsuba's Y is the mean of the spectrum under the observer's curve, where ours is 683 times its
      // integral.
      welkin_sky_spectral(sky_.get(), direction.data(), WELKIN_SUN_AND_SKY, Spectrum::Size,
                          wavelengths.data(), value.data());
      value *= static_cast<float>(683 / MI_CIE_Y_NORMALIZATION);
    } else {
      welkin_sky_radiance(sky_.get(), direction.data(), WELKIN_SUN_AND_SKY, value.data());
    }
    return value * (scale_ * sky_.scale());
  }

  float scale_;
  bool absolute_ = false;
  welkin::hosts::HostedSky sky_;
  std::map<std::string, Number> numbers_;
  ScalarBoundingSphere3f bounds_{ScalarPoint3f(0), 1};
};

template <typename Spectrum>
void add_variant(PluginRegisterFn add, std::string_view name, std::string_view variant) {
  add(name, variant, ObjectType::Emitter, [](void* /*payload*/, const Properties& props) -> ref<Object> {
    return new WelkinEmitter<float, Spectrum>(props);
  });
}

// Mitsuba's classes change with each release, so no object is made for another than the one compiled against.
extern "C" MI_EXPORT void init_plugin(std::string_view name, PluginRegisterFn add) {
  if (util::info_build(1).find("version " MI_VERSION " ") == std::string::npos)
    throw std::runtime_error("the welkin emitter was built for Mitsuba " MI_VERSION
                             ", which this is not; install it again");
  add_variant<Color<float, 3>>(add, name, "scalar_rgb");
  add_variant<Spectrum<float, 4>>(add, name, "scalar_spectral");
}

}  // namespace mitsuba
