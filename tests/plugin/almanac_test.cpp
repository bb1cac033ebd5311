#include "support/checks.hpp"

using namespace welkin;
using namespace welkin::test;
using doctest::Contains;

namespace {

Params at(const std::string& time, double latitude, double longitude) {
  return Params().set("model", "cie").set("time", time).set("latitude", latitude).set("longitude", longitude);
}

welkin_sun_position sun_at(const Params& params, double time) {
  welkin_sun_position sun{};
  check(welkin_sun_positions(params.handle(), 1, &time, &sun));
  return sun;
}

welkin_day day_of(const Params& params) {
  welkin_day day{};
  check(welkin_day_of(params.handle(), &day));
  return day;
}

}  // namespace

TEST_SUITE("almanac") {
  REFERENCE_CASE("the sun's position matches NREL's algorithm") {
    for (const Row& row : reference_rows("expected/sun_position.csv")) {
      INFO(row.fields.at("utc"));
      const Light light(at(row.fields.at("utc"), row["latitude_deg"], row["longitude_deg"]));
      const double elevation = light.figure("sun_elevation_true").value();
      const double across = std::remainder(light.figure("sun_azimuth").value() - row["azimuth_deg"], 360);
      CHECK(std::hypot(elevation - 90 + row["true_zenith_deg"], across * std::cos(elevation * kPi / 180)) <
            0.001);
      CHECK(light.figure("sun_distance").value() == within(1e-6, row["distance_au"]));
    }
  }

  TEST_CASE("a known afternoon in Berlin") {
    const Light light(at("2016-06-23T16:09+02:00", 52.43115, 13.43370));
    CHECK(std::abs(light.figure("sun_azimuth").value() - 247.36) < 0.01);
    CHECK(std::abs(light.figure("sun_elevation").value() - 45.24) < 0.01);
    CHECK(light.sun().angular_diameter == within(1e-3, 0.533 / 1.0164));
  }

  TEST_CASE("the sun sets without a jump") {
    const Params params = at("2024-03-20T17:30Z", 0, 0);
    for (int second = 0; second < 5000; ++second) {
      const double fall = sun_at(params, params.time() + second).elevation -
                          sun_at(params, params.time() + second + 1).elevation;
      REQUIRE((fall > 0.003 && fall < 0.0055));
    }
  }

  TEST_CASE("times as people type them") {
    Params berlin;
    berlin.set("timezone", "Europe/Berlin");
    for (const char* text :
         {"2016-06-23T16:09+02:00", "2016-06-23 16:09", "2016-06-23t14:09:00.000z",
          "2016-06-23T16:09:00 +0200", "20160623T1409Z", "2016-06-23T11:09-03", " 2016-06-23T19:54+05:45 "})
      CHECK_MESSAGE(berlin.time(text) == 1466690940, text);
    CHECK(berlin.time("2016-06-23T24:00") == berlin.time("2016-06-24T00:00"));
    for (const char* text : {"2016-12-31T23:59:60Z", "20161231T235960Z", "2017-01-01T00:59:60"})
      CHECK_MESSAGE(berlin.time(text) == 1483228800, text);
    CHECK(berlin.time("2024-03-31T01:59:60.5") == berlin.time("2024-03-31T03:00:00.5"));
    CHECK(berlin.time_text(berlin.time("2090-07-01T12:00")) == "2090-07-01T12:00:00+02:00");
    for (const char* text :
         {"2016-06-23", "23.06.2016 16:09", "2023-02-29T12:00Z", "1899-12-31T23:59Z", "2101-01-01T00:00Z",
          "2016-06-23T25:00Z", "2016-06-23T4:30 pm", "2016-06-23T16:09+2h", "2016-06-23T16:09+200",
          "2016-06-23T16:09+02000", "2016-06-23T16:09:61Z", "2016-06-23T16:60Z", ""})
      CHECK_MESSAGE(error_of([&] { berlin.set("time", text); }).c_str() == Contains("ISO 8601"), text);
  }

  TEST_CASE("a time that is not certain is refused") {
    Params params = at("2024-03-31T02:30", 52, 13);
    CHECK(error_of([&] { Light{params}; }).c_str() == Contains("no UTC offset"));
    params.set("timezone", "Europe/Berlin");
    CHECK(error_of([&] { Light{params}; }).c_str() == Contains("the clocks skip it"));
    CHECK(error_of([&] { Light{params.set("time", "2024-10-27T02:30")}; }).c_str() ==
          Contains("add +02:00 for the first or +01:00 for the second"));
    for (const char* zone : {"Europe/Berlinn", "/etc/localtime", "localtime", "../UTC", "Europe"})
      CHECK(error_of([&] { params.set("timezone", zone); }).c_str() == Contains("IANA"));
    CHECK(error_of([] { sky_of("time=2024-03-31T12:00Z latitude=3"); }).c_str() ==
          Contains("`longitude` is missing"));
  }

  TEST_CASE("coordinates as people type them") {
    const auto read = [](const char* name, const char* text) {
      return std::stod(Params().set(name, text).get(name));
    };
    for (const char* text : {"52.5", "52,5", "52.5°", "52.5 N", "n52.5", "52°30'N", "52° 30′ 0″ N",
                             "52 29 59.99999", "+52:30", "52d30'00''"})
      CHECK_MESSAGE(read("latitude", text) == within(1e-8, 52.5), text);
    for (const char* text : {"-0.5", "0 30 W", "W 0°30'", "-0°30'", "−0 30"})
      CHECK_MESSAGE(read("longitude", text) == -0.5, text);
    CHECK(read("longitude", "13 26 E") == within(1e-9, 13 + 26.0 / 60));
    for (const char* text :
         {"52 E", "-33 S", "52 61 N", "52.5 30", "91 N", "52.4, 13.4", "52.4,13.4", "N", "1 2 3 4", "N 52 S"})
      CHECK_MESSAGE(error_of([&] { read("latitude", text); }).c_str() == Contains("with N or S"), text);
  }

  TEST_CASE("at each event of a random day the sun stands where it should") {
    Random random;
    for (int i = 0; i < 150; ++i) {
      const double latitude = random.between(-90, 90);
      Params params = at("2000-01-01T00:00Z", latitude, random.between(-180, 180));
      params.move_to(random.between(-2.2e9, 4.1e9));
      INFO(params.json());
      const welkin_day day = day_of(params);
      CHECK(std::abs(std::remainder(sun_at(params, day.noon).azimuth, 180)) *
                std::cos(day.noon_elevation * kPi / 180) <
            0.005);
      for (const auto& [time, elevation] : {std::pair{day.sunrise, -0.8333},
                                            {day.sunset, -0.8333},
                                            {day.dawn[0], -6},
                                            {day.dusk[1], -12},
                                            {day.dawn[2], -18}}) {
        if (!std::isnan(time)) CHECK(std::abs(sun_at(params, time).true_elevation - elevation) < 0.005);
      }
      if (std::abs(latitude) < 65) CHECK(day.sunset - day.sunrise == within(1e-9, 3600 * day.daylight_hours));
    }
  }

  TEST_CASE("polar days, and the date line") {
    const welkin_day summer = day_of(at("2024-06-21T12:00+02:00", 69.65, 18.96)),
                     winter = day_of(at("2024-12-21T12:00+01:00", 69.65, 18.96));
    CHECK((std::isnan(summer.sunset) && summer.daylight_hours == 24));
    CHECK((std::isnan(winter.sunrise) && winter.daylight_hours == 0 && winter.dawn[0] < winter.noon));
    for (const char* time : {"2024-06-21T00:01+13:00", "2024-06-21T23:59+13:00"}) {
      const Params apia = at(time, -13.83, -171.76);
      CHECK(apia.time_text(day_of(apia).sunrise).c_str() == Contains("2024-06-21T06:49"));
      CHECK(apia.time_text(day_of(apia).sunset).c_str() == Contains("2024-06-21T18:08"));
    }
  }

  TEST_CASE("a time and the sun's angles displace each other") {
    Params params = params_of("sun_elevation=3 sun_distance=2 latitude=0 longitude=0 time=2024-01-03T12:00Z");
    CHECK(Light(params).figure("sun_distance").value() == within(1e-3, 0.9833));
    CHECK(Light(params.set("sun_distance", 2)).figure("sun_elevation").value() > 60);
    CHECK(Light(params.set("sun_elevation", 5)).figure("sun_elevation") == 5);
  }
}
