// A weather file's light through the day.
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <format>

#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;
using namespace std::chrono_literals;

namespace {

constexpr double kHour = 3600, kDay = 24 * kHour;

struct MadeUp {
  double latitude;
  std::chrono::sys_days first;
  int days, per_hour;
};

// An EPW file on the Greenwich meridian, whose weather changes at random within a quarter of an hour. Half of
// the files have light in their night records too.
Params made_up_weather(const MadeUp& file, Random& random) {
  const auto path = std::filesystem::temp_directory_path() / std::format("welkin-weather-{}.epw", getpid());
  std::ofstream out(path);
  out << std::format("LOCATION,Made up,-,-,-,-,{},0,0,0\n", file.latitude);
  const double least_height = random.unit() < 0.5F ? 0 : 0.01;
  const Params place = params_of("time=2001-01-01T00:00Z longitude=0").set("latitude", file.latitude);
  const double renewal = std::min(4.0 / file.per_hour, 1.0);
  double dni = 0, dhi = 100;
  for (int record = 0; record < 24 * file.days * file.per_hour; ++record) {
    const std::chrono::sys_seconds middle = file.first + (2 * record + 1) * 1800s / file.per_hour;
    const auto time = static_cast<double>(middle.time_since_epoch().count());
    welkin_sun_position sun{};
    check(welkin_sun_positions(place.handle(), 1, &time, &sun));
    const double strength = std::sqrt(std::max(std::sin(sun.elevation * kPi / 180), least_height));
    dni = std::lerp(dni, random.between(-400, 1000), renewal);
    dhi = std::lerp(dhi, random.between(30, 300), renewal);
    out << std::format("{:%Y,%m,%d},{},0,?,0,{:.1f},0,0,0,0,0,0,{:.0f},{:.0f}\n", middle,
                       record / file.per_hour % 24 + 1, random.unit() < 0.1F ? 99.9 : random.between(-10, 20),
                       strength * std::max(dni, 0.0), strength * dhi);
  }
  out.close();
  Params params = params_of("model=all-weather").set("weather", path.string());
  check(welkin_params_read_weather(params.handle(), nullptr));
  std::filesystem::remove(path);
  return params;
}

double figure(const Light& light, const char* name) { return light.figure(name).value(); }

// Logarithms of the light's measures, each over a floor under which it does not matter.
using Measures = std::vector<double>;

Measures measures_at(Params& params, double time) {
  const Light light(params.move_to(time));
  Measures measures{std::log(figure(light, "diffuse_horizontal_lux") + 1e-3),
                    std::log(figure(light, "direct_normal_lux") + 100), std::log(figure(light, "dni") + 1),
                    std::log(figure(light, "dhi") + 1e-5)};
  for (const Vec3& direction : {towards(90, 0), towards(5, 90), towards(5, 270)}) {
    for (const float channel : light.radiance(direction, WELKIN_SKY))
      measures.push_back(std::log(channel + 1e-3));
  }
  REQUIRE(std::ranges::all_of(measures, [](double value) { return std::isfinite(value); }));
  return measures;
}

double change(const Measures& from, const Measures& to) {
  double most = 0;
  for (size_t i = 0; i < from.size(); ++i) most = std::max(most, std::abs(to[i] - from[i]));
  return most;
}

// Halves each step, towards its larger change, until that is under 2 %. A jump never gets there.
void check_continuous(Params& params, double from, double until) {
  constexpr double kStep = 450, kShortest = 0.002;
  Measures start = measures_at(params, from);
  for (int step = 0; from + step * kStep < until; ++step) {
    double early = from + step * kStep, late = std::min(early + kStep, until);
    Measures before = start, after = start = measures_at(params, late);
    while (change(before, after) > 0.02) {
      REQUIRE_MESSAGE(late - early > kShortest, "a jump at ", params.get("time"));
      const double middle = (early + late) / 2;
      const Measures between = measures_at(params, middle);
      const bool first_half = change(before, between) > change(between, after);
      (first_half ? late : early) = middle;
      (first_half ? after : before) = between;
    }
  }
}

double start_of(const Params& params) { return params.weather().value().records[0].start; }

// The fit to Brown's measurements, from 5 to 12 degrees down.
double measured_twilight_lux(double elevation) {
  const double x = elevation / 90;
  return std::pow(10, 2.7 + x * (12.17 + x * (-431.69 - 1899.83 * x)));
}

// Each fully sunlit record's middle has its light, and twilight is the measured one.
void check_values(Params& params, std::span<const welkin_weather_record> records, double seconds) {
  for (const welkin_weather_record& record : records) {
    const Light light(params.move_to(record.start + seconds / 2));
    const double elevation = figure(light, "sun_elevation");
    INFO(params.get("time"));
    if (elevation > 8 * seconds / kHour) {
      REQUIRE(figure(light, "dni") == doctest::Approx(record.dni));
      REQUIRE(figure(light, "dhi") == doctest::Approx(record.dhi));
    } else if (elevation < -5 && elevation > -12) {
      REQUIRE(figure(light, "global_horizontal_lux") == within(0.1, measured_twilight_lux(elevation)));
    }
  }
}

}  // namespace

TEST_SUITE("weather") {
  TEST_CASE("the light is continuous from one end of a file to the other, and keeps to its records") {
    Random random;
    // The turn of the year, a leap day, a polar day, a polar night, a sun that peeps up and one that dips.
    std::vector<MadeUp> files{{-33, 2001y / 12 / 31, 2, 1}, {45, 2004y / 2 / 28, 2, 4},
                              {80, 2001y / 6 / 21, 1, 1},   {70, 2001y / 12 / 21, 1, 1},
                              {67, 2001y / 12 / 21, 1, 1},  {65.9, 2001y / 6 / 21, 2, 1},
                              {-90, 2001y / 3 / 22, 1, 1},  {10, 2001y / 9 / 1, 1, 60}};
    for (int i = 0; i < 6; ++i) {
      files.push_back(
          {random.between(-75, 75),
           std::chrono::sys_days(2001y / 1 / 1) + std::chrono::days(static_cast<int>(random.between(0, 365))),
           1, 1 + i % 3});
    }
    for (const MadeUp& file : files) {
      INFO("latitude ", file.latitude, ", ", file.per_hour, " an hour");
      Params params = made_up_weather(file, random);
      check_continuous(params, start_of(params), start_of(params) + file.days * kDay - 1);
      const welkin_weather weather = params.weather().value();
      check_values(params, {weather.records, weather.count}, weather.record_seconds);
    }
  }

  TEST_CASE("the light is continuous through a leap day that the file lacks") {
    Random random;
    Params params = made_up_weather({-85, 2001y / 2 / 28, 2, 1}, random);
    check_continuous(params, params.time("2024-02-28T22:00"), params.time("2024-03-01T02:00"));
  }

  TEST_CASE("at sunrise the zenith changes gently with the sky's clearness") {
    for (const double elevation : {-2.0, 0.0, 1.0}) {
      double before = 0;
      for (int dni = 0; dni < 100; ++dni) {
        const Light light(
            params_of("model=all-weather dhi=8").set("sun_elevation", elevation).set("dni", dni));
        const double zenith = luminance(light.radiance({0, 0, 1})) / figure(light, "diffuse_horizontal_lux");
        if (dni > 0) CHECK(zenith == within(0.05, before));
        before = zenith;
      }
    }
  }

  REFERENCE_CASE("real files are continuous and keep to their records") {
    Random random;
    for (const char* name : {"weather/chicago_tmy3.epw", "weather/santiago_tmyx.epw"}) {
      const std::string path = reference_path(name);
      Params params = params_of("model=all-weather").set("weather", path);
      check(welkin_params_read_weather(params.handle(), nullptr));
      const welkin_weather weather = params.weather().value();
      for (int i = 0; i < 4; ++i) {
        const double from = params.time("2023-12-31T12:00") + (i == 0 ? 0 : random.between(0, 365) * kDay);
        check_continuous(params, from, from + kDay);
        check_values(params, {weather.records + static_cast<size_t>(random.between(0, 8500)), 240}, kHour);
      }
    }
  }
}
