// Each record with any sun in it fixes the light at one instant, its anchor. Between anchors, what is
// interpolated is the light's ratio to a clear day's, so that the light follows the sun's height. Records
// with no sun are too coarse for twilight, which spans six orders of magnitude, and are not used.
#include "weather/moment.hpp"

#include <format>

#include "numerics/angles.hpp"
#include "sun/day.hpp"
#include "text/text.hpp"
#include "weather/lines.hpp"
#include "welkin/error.hpp"

namespace welkin::core {
namespace {

// An anchor has its full weight for half of this many seconds, and then fades out.
constexpr double kReach = 2 * kSecondsPerHour;

struct Anchor {
  double time;
  double record_start;
  double dark_share;  // of the record
  Irradiance light;
  Irradiance clear;  // a clear day's light at that time
};

// A weighted sum of anchors. Dividing one sum by the other gives most say to the higher sun, whose ratio is
// the better measured.
class Blend {
 public:
  void add(const Irradiance& light, const Irradiance& clear, double weight) {
    dni_ += weight * light.dni;
    dhi_ += weight * light.dhi;
    clear_dni_ += weight * clear.dni;
    clear_dhi_ += weight * clear.dhi;
    dew_point_ += weight * (std::isnan(light.dew_point) ? kUsualDewPoint : light.dew_point);
    knows_dew_point_ |= weight > 0 && !std::isnan(light.dew_point);
    weight_ += weight;
  }

  [[nodiscard]] bool empty() const { return weight_ == 0; }

  // The light of this weather, when a clear day has that.
  [[nodiscard]] Irradiance under(const Irradiance& clear) const {
    return {dni_ * (clear.dni / clear_dni_), dhi_ * (clear.dhi / clear_dhi_),
            knows_dew_point_ ? std::clamp(dew_point_ / weight_, kCelsius.lowest, kCelsius.highest) : NAN};
  }

 private:
  double dni_ = 0, dhi_ = 0, clear_dni_ = 0, clear_dhi_ = 0, dew_point_ = 0, weight_ = 0;
  bool knows_dew_point_ = false;
};

class Interpolator {
 public:
  Interpolator(const Weather& weather, const Site& site)
      : weather_(weather), site_(site), step_(weather.record_seconds) {}

  Irradiance at(double time) {
    weather_.check_covers(time);
    // The records on either side can stand in for an incomplete one only if its sun is mostly down.
    if (const Weather::Found found = weather_.find_any_day(time);
        found.record && is_incomplete(*found.record) && sun_at(found.start + step_ / 2).elevation > 0)
      return {found.record->dni, found.record->dhi, found.record->dew_point};
    const SunPlace sun = sun_at(time);
    const Irradiance clear = clear_day_irradiance(sun);
    return twilight_irradiance(
        degrees(sun.elevation) > -kWeatherForgotten ? between_anchors(time, clear) : clear, sun);
  }

 private:
  SunPlace sun_at(double time) {
    const welkin_sun_position sun = sun_from(site_, track_(time), time);
    return {radians(sun.elevation), radians(sun.azimuth), sun.distance};
  }

  // The record that holds this time, placed at the middle of its sunlit part.
  std::optional<Anchor> record_at(double time) {
    const Weather::Found found = weather_.find_any_day(time);
    if (!found.record || is_incomplete(*found.record)) return std::nullopt;
    const auto sunlit = sunlit_part(site_, track_, {found.start, found.start + step_});
    if (!sunlit) return std::nullopt;
    return Anchor{sunlit->middle(),
                  found.start,
                  1 - sunlit->length() / step_,
                  {found.record->dni, found.record->dhi, found.record->dew_point},
                  clear_day_irradiance(sun_at(sunlit->middle()))};
  }

  // A record that is sunlit for a share f of its time holds f V, where V is the light of that part. Dividing
  // by a small f would magnify its rounding, so the rest, (1 - f) V, is estimated from the fully sunlit
  // records beside it. A day too short to have any is given a clear day's sky and the record's own beam.
  std::optional<Anchor> anchor_at(double time) {
    std::optional<Anchor> anchor = record_at(time);
    if (!anchor || anchor->dark_share == 0) return anchor;
    Blend neighbours;
    for (const double away : {-step_, step_}) {
      if (const auto other = record_at(time + away); other && other->dark_share == 0)
        neighbours.add(other->light, other->clear, 1);
    }
    const Irradiance estimate = neighbours.empty() ? Irradiance{anchor->light.dni, anchor->clear.dhi, NAN}
                                                   : neighbours.under(anchor->clear);
    anchor->light.dni += anchor->dark_share * estimate.dni;
    anchor->light.dhi += anchor->dark_share * estimate.dhi;
    return anchor;
  }

  // The last anchor up to this time for a direction of -1, and the first after it for 1.
  std::optional<Anchor> nearest_anchor(double time, double direction) {
    for (int records = 0; (records - 1) * step_ < kReach; ++records) {
      const auto anchor = anchor_at(time + direction * records * step_);
      if (anchor && (anchor->time > time) == (direction > 0)) return anchor;
    }
    return std::nullopt;
  }

  // Each of the two anchors weighs as much as the other is far, which is linear interpolation. Where only one
  // is in reach its weather holds, and where neither is, a clear day's takes over.
  Irradiance between_anchors(double time, const Irradiance& clear) {
    const std::optional<Anchor> before = nearest_anchor(time, -1), after = nearest_anchor(time, 1);
    const auto distance = [&](const std::optional<Anchor>& anchor) {
      return anchor ? std::min(std::abs(anchor->time - time) / kReach, 1.0) : 1.0;
    };
    const double back = distance(before), ahead = distance(after);
    const auto faded = [](double away) { return smooth_step(0.5, 1, away); };
    Blend blend;
    if (before) blend.add(before->light, before->clear, ahead * (1 - faded(back)));
    if (after) blend.add(after->light, after->clear, back * (1 - faded(ahead)));
    blend.add(clear, clear, faded(back) * faded(ahead));

    Irradiance light = blend.under(clear);
    // The clear day's curve bulges between neighbours, which must not lift the light above both.
    if (before && after && after->record_start - before->record_start == step_) {
      light.dni = std::min(light.dni, std::max(before->light.dni, after->light.dni));
      light.dhi = std::min(light.dhi, std::max(before->light.dhi, after->light.dhi));
    }
    return light;
  }

  const Weather& weather_;
  Site site_;
  double step_;  // seconds in a record
  SunTrack track_;
};

}  // namespace

Irradiance irradiance_at(const Weather& weather, const Site& site, double time) {
  const Irradiance light = Interpolator(weather, site).at(time);
  // A preset takes the light in place of the file, so it keeps to the parameters' range.
  return {std::min(light.dni, kIrradiance.highest), std::min(light.dhi, kIrradiance.highest),
          light.dew_point};
}

Irradiance complete_irradiance_at(const Weather& weather, const Site& site, double time) {
  const Irradiance light = irradiance_at(weather, site, time);
  if (!std::isnan(light.dni + light.dhi)) return light;
  throw Error(std::format("{}, line {}: the record's {} is missing; give another time, or `dni` and `dhi`",
                          text::shown(weather.path), weather.find_any_day(time).record->line,
                          std::isnan(light.dni) ? "DNI" : "DHI"));
}

}  // namespace welkin::core
