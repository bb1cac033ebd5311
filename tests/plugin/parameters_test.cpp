#include <unistd.h>

#include <filesystem>
#include <format>
#include <fstream>
#include <numeric>
#include <ranges>

#include "support/checks.hpp"
#include "welkin/files.h"

using namespace welkin;
using namespace welkin::test;
using doctest::Contains;

namespace {

Params from_json(const std::string& json, const char* directory = nullptr) {
  Params params;
  check(welkin_params_from_json(params.handle(), json.c_str(), directory));
  return params;
}

std::string refusal(const std::string& json) {
  return error_of([&] { from_json(json); });
}

}  // namespace

TEST_SUITE("parameters") {
  TEST_CASE("a bad value names the parameter and its range, and changes nothing") {
    Params params = params_of("sun_elevation=10");
    for (const char* value : {"91", "nan", "inf", "", "ten", "1,2,3", "0x10", "5 5"}) {
      CHECK(error_of([&] { params.set("sun_elevation", value); }).c_str() ==
            Contains("sun_elevation must be a number from -90 to 90 degrees"));
    }
    CHECK(error_of([&] { params.set("sun_elevation", NAN); }).c_str() == Contains("not 'nan'"));
    CHECK(params.get("sun_elevation") == "10");
    CHECK(error_of([&] { params.set("turbidty", 3); }).c_str() == Contains("did you mean 'turbidity'?"));
    CHECK(error_of([&] { params.set("model", "preatham"); }).c_str() == Contains("did you mean 'preetham'?"));
    CHECK(error_of([&] { params.set("ground_albedo", "0,3"); }).c_str() ==
          Contains("write decimals with a point"));
    CHECK(error_of([] { sky_of("model=preetham turbidity=1.5"); }).c_str() == Contains("from 2 to 10"));
  }

  TEST_CASE("saving and loading random presets loses nothing") {
    Random random;
    for (int i = 0; i < 100; ++i) {
      Params params = random_params(kSunnyModels[static_cast<size_t>(i) % kSunnyModels.size()], random);
      params.set("description", "\"quoted\", \\ and 空\n").set("gain", "0.1,1e-7,3");
      const Params loaded = from_json(params.json());
      for (const welkin_parameter& parameter : parameters())
        REQUIRE(loaded.get(parameter.name) == params.get(parameter.name));
    }
  }

  TEST_CASE("whatever the order of the changes, a saved preset opens whole") {
    const std::vector<std::pair<const char*, const char*>> changes{
        {"model", "cie"},        {"model", "all-weather"},
        {"weather", "a.epw"},    {"map", "a.exr"},
        {"sun_elevation", "20"}, {"sun_azimuth", "100"},
        {"sun_distance", "2"},   {"time", "2024-06-21T12:00Z"},
        {"latitude", "50"},      {"timezone", "UTC"},
        {"dni", "500"},          {"dew_point", "5"},
        {"turbidity", "3"},      {"aerosol_depth", "0.3"}};
    Random random;
    Params params;
    for (int i = 0; i < 1000; ++i) {
      const auto [name, value] =
          changes[static_cast<size_t>(random.unit() * static_cast<float>(changes.size()))];
      random.unit() < 0.3F ? params.reset(name) : params.set(name, value);
      REQUIRE(from_json(params.json()).json() == params.json());
    }
  }

  TEST_CASE("a file or a map in memory chooses its model, unless one is set") {
    CHECK(Params().set("map", "a.exr").get("model") == "environment");
    CHECK(Params().set("weather", "a.epw").get("model") == "all-weather");
    CHECK(Params().set("map", "a.exr").reset("map").get("model") == "atmosphere");
    CHECK(Params().set("model", "cie").set("map", "a.exr").get("model") == "cie");
    const Light light(Params().set_map(4, 2, std::vector<float>(24, 3)));
    CHECK(light.radiance({0, 1, 1})[1] == doctest::Approx(3));
  }

  TEST_CASE("new parameters take a map that has been read, if they name its file") {
    const auto path = std::filesystem::temp_directory_path() / std::format("welkin-reuse-{}.hdr", getpid());
    std::ofstream(path) << "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" << std::string(8, '\x80');
    Params earlier = Params().set("map", path), same = earlier, other = Params().set("map", "other.hdr");
    check(welkin_params_read_files(earlier.handle(), nullptr));
    std::filesystem::remove(path);
    check(welkin_params_reuse_files(same.handle(), earlier.handle()));
    check(welkin_params_reuse_files(other.handle(), earlier.handle()));
    CHECK(Light(same).radiance({0, 1, 1})[1] == within(0.01, 0.5));
    CHECK(error_of([&] { Light{other}; }).c_str() == Contains("has not been read"));
  }

  TEST_CASE("each slider lies in its model's range and holds its start") {
    for (const char* model : {"atmosphere", "preetham"}) {
      for (const auto& [p, control] : std::views::zip(parameters(model), controls(model))) {
        INFO(std::string(p.name));
        CHECK(p.minimum <= control.slider_minimum);
        CHECK(control.slider_minimum <= control.start);
        CHECK(control.start <= control.slider_maximum);
        CHECK(control.slider_maximum <= p.maximum);
        if (const auto number = text::number(p.default_value)) CHECK(control.start == *number);
      }
    }
  }

  TEST_CASE("whichever number changes, the previous sky lends nothing stale") {
    for (const std::string& settings : kSunnyModels) {
      const Params before = params_of(settings);
      const Light previous(before);
      for (const auto& [p, control] : std::views::zip(parameters(), controls())) {
        if (p.maximum == 0 || !text::has_word(p.models, before.get("model"))) continue;
        INFO(settings, " ", std::string(p.name));
        const double value = std::midpoint(control.start, control.slider_maximum);
        Params after = before;
        after.set(p.name,
                  p.name == std::string("turbidity") || p.takes == WELKIN_TAKES_WHOLE_NUMBER ? 5 : value);
        CHECK(Light(after, &previous).radiance({1, 2, 1}) == Light(after).radiance({1, 2, 1}));
      }
    }
  }

  TEST_CASE("thousands separators are not taken for decimals or colours") {
    for (const char* value : {"10,000", "1,000,000", "1,500,000"})
      CHECK(error_of([&] { Params().set("gain", value); }).c_str() == Contains("no thousands separator"));
    CHECK(Params().set("gain", "255,128,128").get("gain") == "255,128,128");
  }

  TEST_CASE("a path is relative to its preset") {
    const Params params = from_json(R"({"format": 1, "map": "maps/a.exr"})", "/skies");
    CHECK(params.get("map") == "/skies/maps/a.exr");
    CHECK(params.json("/skies/saved").c_str() == Contains(R"("../maps/a.exr")"));
  }

  TEST_CASE("presets as people type them") {
    const Params params = from_json(
        "\xEF\xBB\xBF{\r\n // hazy\r\n \"Format\": 1, \"Sun-Elevation\": \"12.5\", \"MODEL\": \"Preetham\", "
        "\"gain\": [1, 2, 3]}");
    CHECK(params.get("sun_elevation") == "12.5");
    CHECK(params.get("model") == "preetham");
    CHECK(Light(params).figure("sun_elevation") == 12.5);
  }

  TEST_CASE("bad presets name their fault") {
    CHECK(refusal(R"({"new_key": 1, "format": 2})").c_str() == Contains("newer Welkin"));
    CHECK(refusal(R"({"format": 1, "turbidity": 3, "turbidity": 4})").c_str() == Contains("twice"));
    CHECK(refusal(R"({"format": 1, "turbidity": null})").c_str() == Contains("turbidity must be"));
    CHECK(refusal(R"({"format": 1, "turbidity": 1e999})").c_str() == Contains("1e999"));
    CHECK(refusal("{\"format\": 1,\n\"turbidity\": ").c_str() == Contains("line 2"));
    CHECK(refusal("[1]").c_str() == Contains("JSON object"));
    CHECK(refusal(std::string(100000, '[')).c_str() == Contains("nests deeper"));
  }

  TEST_CASE("every built-in preset gives light") {
    REQUIRE(welkin_preset_name(0) != nullptr);
    for (size_t i = 0; const char* name = welkin_preset_name(i); ++i)
      CHECK(Light(Params().load(name)).figure("global_horizontal_lux") > 0);
  }
}
