// The atmosphere against other programs, measurements and the oracle. Each case prints its figures.
#include "atmosphere/scenes.hpp"
#include "support/checks.hpp"
#include "text/text.hpp"

using namespace welkin;
using namespace welkin::test;

namespace {

Scene scene_of(const Row& row) {
  return {row["tau_rayleigh"],
          row["tau_aerosol"],
          row["tau_ozone"],
          row["aerosol_scale_height_km"],
          row["aerosol_ssa"],
          row["aerosol_g"],
          0,
          row["ground_albedo"],
          0,
          90 - row["sun_zenith_deg"],
          8,
          0};
}

double modelled(const Row& row, float nm) {
  return SceneLight(scene_of(row), nm).radiance(90 - row["view_zenith_deg"], row["rel_azimuth_deg"]);
}

// The relative error that remains beyond three standard errors.
double excess(double value, const Estimate& truth) {
  return std::max(std::abs(value - truth.mean) - 3 * truth.standard_error, 0.0) / truth.mean;
}

void check_errors(const std::string& name, const std::vector<double>& errors, double median,
                  double high_share, double high) {
  MESSAGE(name, ": median ", 100 * quantile(errors, 0.5), " %, 95th percentile ",
          100 * quantile(errors, 0.95), " %, worst ", 100 * quantile(errors, 1), " %");
  CHECK(quantile(errors, 0.5) <= median);
  CHECK(quantile(errors, high_share) <= high);
}

// Up, near the sun, to the side, opposite, along the horizon and down.
void check_against_oracle(const std::string& name, const Scene& scene, int paths, double tolerance) {
  const SceneLight light(scene);
  const double horizon = -std::acos(6360 / (6360 + scene.altitude)) * 180 / kPi;
  std::vector<double> errors;
  for (const auto& [elevation, azimuth] : {std::pair{90.0, 0.0},
                                           {std::max(scene.sun_elevation, 6.0) + 4, 0},
                                           {30, 90},
                                           {15, 180},
                                           {horizon + 2, 40},
                                           {-40, 120}})
    errors.push_back(
        excess(light.radiance(elevation, azimuth), traced_radiance(scene, elevation, azimuth, paths)));
  check_errors(name, errors, tolerance / 3, 1, tolerance);
}

}  // namespace

TEST_SUITE("atmosphere-accuracy") {
  REFERENCE_CASE("libRadtran's spherical Monte Carlo") {
    std::vector<double> day, twilight;
    for (const Row& row : reference_rows("expected/atmosphere_spherical.csv")) {
      const double error = std::abs(modelled(row, 550) / row["radiance_per_sr"] - 1);
      (row["sun_zenith_deg"] < 90 ? day : twilight).push_back(error);
    }
    check_errors("day", day, 0.01, 0.95, 0.03);
    check_errors("twilight", twilight, 0.05, 1, 0.15);
  }

  REFERENCE_CASE("libRadtran's flat DISORT, at a band and between bands") {
    const auto rows = reference_rows("expected/atmosphere_plane_parallel.csv");
    for (const float nm : {550.0F, 530.0F}) {
      std::vector<double> errors, direct;
      for (const Row& row : rows) {
        const SceneLight light(scene_of(row), nm);
        errors.push_back(std::abs(light.radiance(90 - row["view_zenith_deg"], row["rel_azimuth_deg"]) /
                                      row["radiance_per_sr"] -
                                  1));
        direct.push_back(std::abs(
            light.sunlight() * std::cos(row["sun_zenith_deg"] * kPi / 180) / row["direct_horizontal"] - 1));
      }
      check_errors("radiance", errors, 0.01, 0.95, 0.03);
      check_errors("direct sun", direct, 0.01, 0.95, 0.03);
    }
  }

  REFERENCE_CASE("Kider's measurements, by Bruneton's method") {
    double squares = 0, count = 0;
    std::map<std::string, Light> skies;
    for (const Row& row : reference_rows("measured/kider_2013-05-27_grid40.csv")) {
      const std::string& time = row.fields.at("time_utc");
      if (!skies.contains(time))
        skies.emplace(time, Params()
                                .load("ithaca-2013-05-27")
                                .set("sun_elevation", 90 - row["sun_zenith_deg"])
                                .set("sun_azimuth", row["sun_azimuth_fitted_deg"]));
      for (const auto& [column, value] : row.fields) {
        const auto nm = text::number(column);
        if (!nm || *nm > 712.5) continue;
        const Vec3 view = towards(90 - row["view_zenith_deg"], row["view_azimuth_deg"]);
        squares += std::pow(
            1000 * skies.at(time).spectral(view, static_cast<float>(*nm), WELKIN_SKY) - std::stod(value), 2);
        ++count;
      }
    }
    MESSAGE("RMSE ", std::sqrt(squares / count));
    CHECK(count == 7 * 81 * 31);
    CHECK(std::sqrt(squares / count) <= 5.6);
  }
}

TEST_SUITE("atmosphere-oracle") {
  REFERENCE_CASE("the oracle agrees with libRadtran within the noise of both") {
    std::vector<double> deviations;
    for (const Row& row : reference_rows("expected/atmosphere_spherical.csv")) {
      const Estimate traced =
          traced_radiance(scene_of(row), 90 - row["view_zenith_deg"], row["rel_azimuth_deg"], 4000);
      deviations.push_back(std::abs(traced.mean - row["radiance_per_sr"]) /
                           std::hypot(traced.standard_error, row["std_error"]));
    }
    CHECK(quantile(deviations, 0.5) < 1);
    CHECK(quantile(deviations, 1) < 4);
    const auto flat = reference_rows("expected/atmosphere_plane_parallel.csv");
    for (size_t i = 0; i < flat.size(); i += 18) {
      const Row& row = flat[i];
      CHECK(excess(row["radiance_per_sr"], traced_radiance(scene_of(row), 90 - row["view_zenith_deg"],
                                                           row["rel_azimuth_deg"], 2000)) < 0.03);
    }
  }

  TEST_CASE("by day: altitude, thick haze, snow and dense air") {
    check_against_oracle("3 km", {.altitude = 3, .sun_elevation = 20}, 3000, 0.03);
    check_against_oracle("12 km", {.altitude = 12, .sun_elevation = 20}, 3000, 0.03);
    check_against_oracle("35 km", {.altitude = 35}, 3000, 0.03);
    check_against_oracle("thick haze", {.aerosol = 3}, 2000, 0.03);
    check_against_oracle("ground fog", {.aerosol = 0.5, .aerosol_height = 0.1}, 3000, 0.06);
    check_against_oracle("snow", {.ground_albedo = 0.95, .sun_elevation = 25}, 3000, 0.03);
    check_against_oracle("haze over snow", {.aerosol = 2, .aerosol_albedo = 1, .ground_albedo = 1}, 2000,
                         0.03);
    check_against_oracle("thick fog over snow",
                         {.aerosol = 3, .aerosol_height = 0.1, .aerosol_albedo = 1, .ground_albedo = 1}, 2000,
                         0.06);
    check_against_oracle("after an eruption", {.aerosol = 0.3, .sun_elevation = 15, .stratospheric = 0.2},
                         3000, 0.03);
    check_against_oracle("deep air", {.sun_elevation = 15, .air_height = 16}, 3000, 0.03);
    check_against_oracle("dense air", {.air = 0.96}, 2000, 0.03);
  }

  TEST_CASE("from 100 km, the planet and its limb") {
    const Scene scene{.altitude = 100, .sun_elevation = 15};
    for (const double elevation : {-7.0, -9.7, -11.0, -40.0})
      CHECK(excess(SceneLight(scene).radiance(elevation, 60), traced_radiance(scene, elevation, 60, 3000)) <
            0.03);
  }

  TEST_CASE("twilight") {
    check_against_oracle("3 degrees down", {.sun_elevation = -3}, 6000, 0.15);
    check_against_oracle("4 degrees down, from 12 km", {.altitude = 12, .sun_elevation = -4}, 6000, 0.15);
    check_against_oracle("8 degrees down", {.sun_elevation = -8}, 12000, 0.15);
    const Scene deep{.sun_elevation = -12};
    CHECK(excess(SceneLight(deep).radiance(10, 0), traced_radiance(deep, 10, 0, 40000)) < 0.15);
  }
}
