// The OSPRay module `welkin`, with its light of the same name.
#include "lights/Light.h"

#include <welkin/text.hpp>

#include "../settings.hpp"
#include "common/Instance.h"
#include "shared.h"

extern "C" void* welkin_sample_callback();
extern "C" void* welkin_eval_callback();

namespace welkin::hosts {
namespace {

using namespace ospray;

class OsprayLight final : public ospray::Light {
 public:
  explicit OsprayLight(api::ISPCDevice& device) : Light(device, FFO_NONE) { state_ = {sky_.get(), vec3f(0)}; }

  [[nodiscard]] std::string toString() const override { return "welkin::Light"; }

  // Sun and sky are two lights to the renderer, so that each gets its own shadow ray.
  [[nodiscard]] uint32_t getShCount() const override { return 2; }

  ispc::Light* createSh(uint32_t index, const ispc::Instance* instance) const override {
    auto* light = StructSharedCreate<ispc::WelkinLight>(getISPCDevice().getDRTDevice());
    light->super.sample = welkin_sample_callback();
    light->super.eval = welkin_eval_callback();
    light->super.isVisible = visible;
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
    settings.preset = getParam<std::string>("preset");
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
    sky_.update(settings, [](const char* warning) { postStatusMsg(warning, OSP_LOG_WARNING); });
    state_ = {sky_.get(), coloredIntensity * sky_.scale()};
  }

 private:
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
