// A thin C++20 wrapper of <welkin/welkin.h>: ownership, and exceptions for statuses.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "error.hpp"
#include "weather.h"
#include "welkin.h"

namespace welkin {

using Vec3 = std::array<float, 3>;

// The parameter table, with the ranges of one model if it is named.
inline std::vector<welkin_parameter> parameters(const char* model = nullptr) {
  std::vector<welkin_parameter> table(welkin_parameter_count());
  for (size_t i = 0; i < table.size(); ++i) check(welkin_parameter_at(i, model, &table[i]));
  return table;
}

// How a panel shows each of those, in the same order.
inline std::vector<welkin_control> controls(const char* model = nullptr) {
  std::vector<welkin_control> table(welkin_parameter_count());
  for (size_t i = 0; i < table.size(); ++i) check(welkin_control_at(i, model, &table[i]));
  return table;
}

class Params {
 public:
  Params() { check(welkin_params_create(&handle_)); }
  Params(const Params& other) { check(welkin_params_copy(other.handle_, &handle_)); }
  Params& operator=(Params other) {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Params() { welkin_params_destroy(handle_); }

  // Not a file that happens to have the name.
  static Params built_in(const std::string& name) { return Params().load("builtin:" + name); }

  Params& load(const std::string& preset) { return checked(welkin_params_load(handle_, preset.c_str())); }
  Params& set(const std::string& name, const std::string& value) {
    return checked(welkin_params_set(handle_, name.c_str(), value.c_str()));
  }
  Params& set(const std::string& name, double value) {
    return checked(welkin_params_set_number(handle_, name.c_str(), value));
  }
  // As flags are set; see welkin_params_set_all.
  Params& set_all(const std::map<std::string, std::string>& settings) {
    std::vector<const char*> names, values;
    for (const auto& [name, value] : settings) {
      names.push_back(name.c_str());
      values.push_back(value.c_str());
    }
    return checked(welkin_params_set_all(handle_, names.size(), names.data(), values.data()));
  }
  Params& reset(const std::string& name) {
    return checked(welkin_params_set(handle_, name.c_str(), nullptr));
  }
  Params& set_frame(const Vec3& east, const Vec3& north, const Vec3& up) {
    return checked(welkin_params_set_frame(handle_, east.data(), north.data(), up.data()));
  }
  Params& set_map(int width, int height, std::span<const float> rgb) {
    if (rgb.size() != size_t{3} * static_cast<size_t>(width) * static_cast<size_t>(height))
      throw Error("the map needs 3 floats for each texel");
    welkin_map* map = nullptr;
    check(welkin_map_create(width, height, rgb.data(), &map));
    const welkin_status status = welkin_params_set_map(handle_, map);
    welkin_map_destroy(map);
    return checked(status);
  }

  [[nodiscard]] std::string get(const std::string& name) const {
    const char* value = nullptr;
    check(welkin_params_get(handle_, name.c_str(), &value, nullptr));
    return value;
  }
  [[nodiscard]] bool is_set(const std::string& name) const {
    const char* value = nullptr;
    int set = 0;
    check(welkin_params_get(handle_, name.c_str(), &value, &set));
    return set != 0;
  }
  [[nodiscard]] std::string json(const char* directory = nullptr) const {
    const char* text = nullptr;
    check(welkin_params_to_json(handle_, directory, &text));
    return text;
  }

  // Unix seconds, of the `time` parameter or of other text read in the same zone.
  [[nodiscard]] double time(const char* text = nullptr) const {
    double seconds = 0;
    check(welkin_time_read(handle_, text, &seconds));
    return seconds;
  }
  [[nodiscard]] std::string time_text(double seconds) const {
    const char* text = nullptr;
    check(welkin_time_write(handle_, seconds, &text));
    return text;
  }
  // Moves the time alone: a distance that was set stays.
  Params& move_to(double seconds) { return move_to(time_text(seconds)); }
  Params& move_to(const std::string& typed) {
    const std::string distance = is_set("sun_distance") ? get("sun_distance") : "";
    set("time", typed);
    return distance.empty() ? *this : set("sun_distance", distance);
  }
  // Empty unless a weather file is in use.
  [[nodiscard]] std::optional<welkin_weather> weather() const {
    welkin_weather file{};
    return welkin_params_weather(handle_, &file) == WELKIN_OK ? std::optional(file) : std::nullopt;
  }

  [[nodiscard]] welkin_params* handle() { return handle_; }
  [[nodiscard]] const welkin_params* handle() const { return handle_; }

 private:
  friend class Light;
  explicit Params(welkin_params* adopted) : handle_(adopted) {}

  Params& checked(welkin_status status) {
    check(status);
    return *this;
  }

  welkin_params* handle_ = nullptr;
};

struct Sample {
  Vec3 direction, radiance;
  float pdf;
};

struct Aerial {
  Vec3 transmittance, inscatter;
};

// A prepared sky. Copies share it.
class Light {
 public:
  explicit Light(const Params& params, const Light* previous = nullptr, welkin_device* device = nullptr) {
    welkin_sky* sky = nullptr;
    check(welkin_sky_prepare(params.handle(), previous ? previous->handle() : nullptr, device, &sky));
    handle_.reset(sky, welkin_sky_destroy);
  }

  [[nodiscard]] Vec3 radiance(const Vec3& direction, int parts = WELKIN_SUN_AND_SKY) const {
    Vec3 rgb{};
    welkin_sky_radiance(handle(), direction.data(), parts, rgb.data());
    return rgb;
  }
  [[nodiscard]] float spectral(const Vec3& direction, float nm, int parts = WELKIN_SUN_AND_SKY) const {
    float radiance = 0;
    welkin_sky_spectral(handle(), direction.data(), parts, 1, &nm, &radiance);
    return radiance;
  }
  [[nodiscard]] Sample sample(float u1, float u2, const Vec3& normal = {},
                              int parts = WELKIN_SUN_AND_SKY) const {
    Sample drawn{};
    drawn.pdf = welkin_sky_sample(handle(), u1, u2, normal.data(), parts, drawn.direction.data(),
                                  drawn.radiance.data());
    return drawn;
  }
  [[nodiscard]] float pdf(const Vec3& direction, const Vec3& normal = {},
                          int parts = WELKIN_SUN_AND_SKY) const {
    return welkin_sky_pdf(handle(), direction.data(), normal.data(), parts);
  }

  [[nodiscard]] Aerial aerial(const Vec3& direction, float metres) const {
    Aerial air{};
    welkin_sky_aerial(handle(), direction.data(), metres, air.transmittance.data(), air.inscatter.data());
    return air;
  }

  [[nodiscard]] welkin_sun sun() const {
    welkin_sun lamp{};
    check(welkin_sky_sun(handle(), &lamp));
    return lamp;
  }
  [[nodiscard]] std::vector<float> sun_spectrum(std::span<const float> wavelengths) const {
    std::vector<float> irradiance(wavelengths.size());
    check(welkin_sky_sun_spectrum(handle(), wavelengths.size(), wavelengths.data(), irradiance.data()));
    return irradiance;
  }

  [[nodiscard]] std::vector<std::pair<std::string, double>> figures() const {
    std::vector<std::pair<std::string, double>> all;
    double value = 0;
    while (const char* name = welkin_sky_figure(handle(), all.size(), &value)) all.emplace_back(name, value);
    return all;
  }
  // Empty if the model has no such figure.
  [[nodiscard]] std::optional<double> figure(const std::string& name) const {
    for (const auto& [key, value] : figures()) {
      if (key == name) return value;
    }
    return std::nullopt;
  }

  // With its defaults written out and its exposure fixed.
  [[nodiscard]] Params params() const {
    welkin_params* resolved = nullptr;
    check(welkin_sky_params(handle(), &resolved));
    return Params(resolved);
  }

  [[nodiscard]] const welkin_sky* handle() const { return handle_.get(); }

 private:
  std::shared_ptr<welkin_sky> handle_;
};

}  // namespace welkin
