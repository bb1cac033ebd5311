// What the native plugins share: from a host's settings to a prepared sky.
#pragma once

#include <welkin/files.h>

#include <functional>
#include <map>
#include <welkin/welkin.hpp>

namespace welkin::hosts {

struct Settings {
  std::map<std::string, std::string> values;  // as typed
  Vec3 east{1, 0, 0}, north{0, 1, 0}, up{0, 0, 1};
  bool absolute = false;
};

// The default sky for an empty name.
inline Params preset_named(const std::string& name) {
  Params params;
  if (!name.empty()) check(welkin_params_open(params.handle(), name.c_str()));
  return params;
}

class HostedSky {
 public:
  // Sets the values over `params`, as flags are set over a preset. A failure leaves the sky as it was. Maps
  // and weather files are read again only when their names change.
  void update(Params params, const Settings& settings, const std::function<void(const char*)>& warn) {
    params.set_all(settings.values).set_frame(settings.east, settings.north, settings.up);
    check(welkin_params_reuse_files(params.handle(), params_.handle()));
    const char* warning = nullptr;
    check(welkin_params_read_files(params.handle(), &warning));
    if (std::exchange(last_warning_, warning) != warning && *warning) warn(warning);
    // A host's light keeps its settings through a change of model, so one that is idle is no error.
    for (const auto& [name, value] : settings.values) {
      if (params.get(name) != params_.get(name) &&
          welkin_params_check_used(params.handle(), name.c_str()) != WELKIN_OK)
        warn(welkin_last_error());
    }

    light_ = Light(params, &light_);
    params_ = params;
    scale_ = settings.absolute ? 1 : static_cast<float>(1 / light_.figure("luminance_per_unit").value_or(1));
  }

  [[nodiscard]] const welkin_sky* get() const { return light_.handle(); }
  [[nodiscard]] const Light& light() const { return light_; }
  [[nodiscard]] const Params& params() const { return params_; }
  // From cd/m2 to the host's pixels.
  [[nodiscard]] float scale() const { return scale_; }

 private:
  Params params_ = Params().set("model", "none");
  Light light_{params_};
  float scale_ = 1;
  std::string last_warning_;
};

}  // namespace welkin::hosts
