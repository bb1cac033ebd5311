// The OSPRay module `welkin`, with its light of the same name.
#include "lights/Light.h"

#include "text/text.hpp"

#include "../settings.hpp"
#include "common/Instance.h"
#include "shared.h"
#include "skylight.hpp"

extern "C" void* welkin_sample_callback();
extern "C" void* welkin_eval_callback();

// What callbacks.ispc calls.
extern "C" uint64_t* welkin_bounced_lanes() {
  thread_local uint64_t lanes = 0;
  return &lanes;
}

extern "C" void welkin_skylight_on(const void* skylight, const float* normal, float* rgb) {
  std::ranges::copy(
      static_cast<const welkin::hosts::Skylight*>(skylight)->on({normal[0], normal[1], normal[2]}), rgb);
}

namespace welkin::hosts {
namespace {

using namespace ospray;
static_assert(WELKIN_PART_SUN == WELKIN_SUN && WELKIN_PART_SKY == WELKIN_SKY);

class OsprayLight final : public ospray::Light {
 public:
  explicit OsprayLight(api::ISPCDevice& device) : Light(device, FFO_NONE) { publish(vec3f(0)); }

  [[nodiscard]] std::string toString() const override { return "welkin::Light"; }

  // Sun and sky are two lights to the renderer, so that each gets its own shadow ray.
  [[nodiscard]] uint32_t getShCount() const override { return 2; }

  ispc::Light* createSh(uint32_t index, const ispc::Instance* instance) const override {
    auto* light = StructSharedCreate<ispc::WelkinLight>(getISPCDevice().getDRTDevice());
    light->super.sample = welkin_sample_callback();
    light->super.eval = welkin_eval_callback();
    light->super.isVisible = index == 1;  // see eval in callbacks.ispc
    light->super.instance = instance;
    light->state = &state_;
    light->parts = index == 0 ? WELKIN_SKY : WELKIN_SUN;
    const linear3f turn = instance ? instance->xfm.l : linear3f(one);
    light->world_from_light = {normalize(turn.vx), normalize(turn.vy), normalize(turn.vz)};
    light->light_from_world = light->world_from_light.transposed();
    return &light->super;
  }

  void commit() override {
    Light::commit();
    Settings settings;
    settings.absolute = getParam<bool>("absolute", false);
    for (const welkin_parameter& parameter : parameters()) {
      if (hasParam(parameter.name)) settings.values[parameter.name] = typed(parameter.name);
    }
    const vec3f up = normalize(getParam<vec3f>("up", {0, 1, 0}));
    const vec3f east = normalize(cross(
                    getParam<vec3f>("north_axis", std::abs(up.z) > 0.9F ? vec3f(0, 1, 0) : vec3f(0, 0, -1)),
                    up)),
                north = cross(up, east);
    settings.east = {east.x, east.y, east.z};
    settings.north = {north.x, north.y, north.z};
    settings.up = {up.x, up.y, up.z};
    sky_.update(preset_named(getParam<std::string>("preset")), settings,
                [](const char* warning) { postStatusMsg(warning, OSP_LOG_WARNING); });
    publish(coloredIntensity * sky_.scale());
  }

 private:
  void publish(const vec3f& scale) {
    const welkin_sun sun = sky_.light().sun();
    state_ = {.sky = sky_.get(),
              .scale = scale,
              .visible = visible,
              .sun_direction = vec3f(sun.direction),
              .sun_irradiance = vec3f(sun.irradiance),
              .skylight = &skylight_.emplace(sky_.light())};
  }

  std::string typed(const char* name) {
    const utility::Any& value = findParam(name)->data;
    findParam(name)->query = true;
    if (value.is<std::string>()) return value.get<std::string>();
    if (value.is<float>()) return text::of_numbers({value.get<float>()});
    if (value.is<double>()) return text::of_numbers({value.get<double>()});
    if (value.is<int>()) return std::to_string(value.get<int>());
    if (!value.is<vec3f>()) throw Error(std::string(name) + " must be a string, float, double, int or vec3f");
    const vec3f rgb = value.get<vec3f>();
    return text::of_numbers({rgb.x, rgb.y, rgb.z});
  }

  HostedSky sky_;
  std::optional<Skylight> skylight_;
  ispc::WelkinState state_{};
};

}  // namespace
}  // namespace welkin::hosts

extern "C" OSPError OSPRAY_DLLEXPORT ospray_module_init_welkin(int16_t major, int16_t minor,
                                                               int16_t /*patch*/) {
  const OSPError status = ospray::moduleVersionCheck(major, minor);
  if (status == OSP_NO_ERROR) ospray::Light::registerType<welkin::hosts::OsprayLight>("welkin");
  return status;
}
