// What the native plugins share: from a host's settings to a prepared sky. C++17, as the hosts are.
#pragma once

#include <welkin/files.h>

#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>
#include <welkin/error.hpp>

namespace welkin::hosts {

inline std::vector<welkin_parameter> parameter_table() {
  std::vector<welkin_parameter> table(welkin_parameter_count());
  for (size_t i = 0; i < table.size(); ++i) check(welkin_parameter_at(i, nullptr, &table[i]));
  return table;
}

struct Settings {
  std::string preset;
  std::map<std::string, std::string> values;  // as typed
  float east[3]{1, 0, 0}, north[3]{0, 1, 0}, up[3]{0, 0, 1};
  bool absolute = false;
};

class HostedSky {
 public:
  // A failure leaves the sky as it was. Maps and weather files are read again only when their names change.
  void update(const Settings& settings, const std::function<void(const char*)>& warn) {
    const Params wanted = params_of(settings);
    welkin_params* copy = nullptr;
    check(welkin_params_copy(params_ ? params_.get() : wanted.get(), &copy));
    Params params(copy, welkin_params_destroy);
    for (const welkin_parameter& parameter : parameter_table()) {
      const char* value = nullptr;
      int is_set = 0;
      check(welkin_params_get(wanted.get(), parameter.name, &value, &is_set));
      check(welkin_params_set(copy, parameter.name, is_set ? value : nullptr));
    }
    check(welkin_params_set_frame(copy, settings.east, settings.north, settings.up));
    const char* warning = nullptr;
    check(welkin_params_read_files(copy, &warning));
    if (*warning) warn(warning);

    welkin_sky* sky = nullptr;
    check(welkin_sky_prepare(copy, sky_.get(), nullptr, &sky));
    sky_.reset(sky);
    params_ = std::move(params);
    scale_ = settings.absolute ? 1 : static_cast<float>(1 / figure("luminance_per_unit"));
  }

  [[nodiscard]] const welkin_sky* get() const { return sky_.get(); }
  // From cd/m2 to the host's pixels.
  [[nodiscard]] float scale() const { return scale_; }

  // 0 if the model has no such figure.
  [[nodiscard]] double figure(const char* wanted) const {
    double value = 0;
    for (size_t i = 0; const char* name = welkin_sky_figure(get(), i, &value); ++i) {
      if (std::strcmp(name, wanted) == 0) return value;
    }
    return 0;
  }

  // Its default if it is not set.
  [[nodiscard]] std::string value(const char* name) const {
    const char* text = nullptr;
    check(welkin_params_get(params_.get(), name, &text, nullptr));
    return text;
  }

 private:
  using Params = std::unique_ptr<welkin_params, void (*)(welkin_params*)>;

  static Params params_of(const Settings& settings) {
    welkin_params* made = nullptr;
    check(welkin_params_create(&made));
    Params params(made, welkin_params_destroy);
    if (!settings.preset.empty()) check(welkin_params_open(made, settings.preset.c_str()));
    std::vector<const char*> names, values;
    for (const auto& [name, value] : settings.values) {
      names.push_back(name.c_str());
      values.push_back(value.c_str());
    }
    check(welkin_params_set_all(made, names.size(), names.data(), values.data()));
    return params;
  }

  Params params_{nullptr, welkin_params_destroy};
  std::unique_ptr<welkin_sky, void (*)(welkin_sky*)> sky_{nullptr, welkin_sky_destroy};
  float scale_ = 1;
};

}  // namespace welkin::hosts
