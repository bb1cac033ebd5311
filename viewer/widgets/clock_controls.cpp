#include "widgets/clock_controls.hpp"

#include <welkin/kernels/welkin_light.h>

#include <format>

#include "document/site_clock.hpp"
#include "text/text.hpp"
#include "widgets/controls.hpp"

namespace welkin::viewer {
namespace {

using namespace std::chrono;

constexpr month_day kUsualDate = June / 21;
constexpr int kUsualHour = 15;
constexpr std::array kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                             "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

std::string date_text(const month_day& date) {
  return std::format("{} {}", unsigned{date.day()}, kMonths[unsigned{date.month()} - 1]);
}

// The map has a column for each day of a leap year.
constexpr sys_days kMapYear = year(2000) / 1 / 1;
int column_of(const month_day& date) {
  return static_cast<int>((sys_days(year(2000) / date) - kMapYear).count());
}

std::vector<uint32_t> year_pixels(const welkin_weather& weather) {
  std::vector<uint32_t> pixels(size_t{366} * 24, IM_COL32(40, 42, 48, 255));
  for (const welkin_weather_record& record : std::span(weather.records, weather.count)) {
    const welkin_vec3 colour = std::isnan(record.dni + record.dhi)
                                   ? welkin_v3(0.5F, 0, 0.2F)
                                   : welkin_v3(0.004F, 0.005F, 0.014F) +
                                         welkin_v3(0.2F, 0.3F, 0.5F) * (record.dhi / 400) +
                                         welkin_v3(1.3F, 0.7F, 0.1F) * (record.dni / 1000);
    const int column = column_of(month(static_cast<unsigned>(record.month)) / record.day);
    pixels[static_cast<size_t>(23 - record.second / 3600) * 366 + static_cast<size_t>(column)] =
        welkin_display_pixel(colour, 1, 1);
    // 28 February stands in for a leap day that the file lacks.
    if (column == 58)
      pixels[static_cast<size_t>(23 - record.second / 3600) * 366 + 59] = welkin_display_pixel(colour, 1, 1);
  }
  return pixels;
}

}  // namespace

void ClockControls::tick() {
  playing_ &= document_.has_time();
  if (!playing_) return;
  const Light before = document_.light();
  // An hour and a half a second, and faster through the night.
  const double pace = before.figure("sun_elevation") < -12 ? 20000 : 5400,
               step = std::round(pace * std::min(ImGui::GetIO().DeltaTime, 0.1F));
  document_.edit([&](Params& params) {
    move_clock(params, step - (LocalTime(params).second + step >= kDay ? kDay : 0));
  });
  playing_ = document_.light().handle() != before.handle();
}

void ClockControls::choose_mode() {
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  const bool timed = document_.has_time();
  if (lit_button("Angles", !timed, "Put the sun anywhere", half) && timed) {
    document_.edit([&](Params& params) {
      for (const char* angle : {"sun_elevation", "sun_azimuth"})
        params.set(angle, std::round(100 * document_.light().figure(angle).value_or(0)) / 100);
    });
  }
  ImGui::SameLine();
  if (lit_button("Place and time", timed, "The sun as it stands over a site", half) && !timed) {
    document_.edit([&](Params& params) {
      if (!params.is_set("latitude") || !params.is_set("longitude"))
        params.set("latitude", 51.48).set("longitude", 0.0);
      const year_month_day today = floor<days>(system_clock::now());
      start_clock(params, std::format("{}-{:02}-{:02}T{:02}:00", int{today.year()},
                                      unsigned{kUsualDate.month()}, unsigned{kUsualDate.day()}, kUsualHour));
    });
  }
}

void ClockControls::place_rows() {
  const std::string offset = "UTC" + LocalTime(document_.params()).offset_text();
  const auto row = [&](const char* label, const std::string& name, const std::string& help, const auto& set) {
    row_label(label, help);
    const auto typed = text_field(("##" + name).c_str(), document_.params().get(name),
                                  name == "timezone" ? offset.c_str() : "");
    tooltip(help);
    if (typed) document_.edit([&](Params& params) { set(params, std::string(text::trimmed(*typed))); });
  };
  row("Latitude", "latitude", parameter_named(document_, "latitude").help,
      [](Params& params, const std::string& typed) { params.set("latitude", typed); });
  row("Longitude", "longitude", parameter_named(document_, "longitude").help, set_longitude);
  row("Time zone", "timezone", "An offset such as UTC+2, or an IANA zone such as Europe/Berlin", set_zone);
}

// ImGui shows a slider's format up to a ##, and offers the number after it for typing.
void ClockControls::time_rows() {
  const LocalTime local(document_.params());
  row_label("Date", "Ctrl-click to type a day of the year");
  int day = local.day_of_year() + 1;
  const std::string date =
      std::format("{} {}##%d", date_text(local.date.month() / local.date.day()), int{local.date.year()});
  const auto move_to_day = [&](sys_days to) {
    document_.edit([&](Params& params) {
      move_clock(params, kDay * static_cast<double>((to - sys_days(local.date)).count()));
    });
  };
  if (ImGui::SliderInt("##date", &day, 1, local.date.year().is_leap() ? 366 : 365, date.c_str()))
    move_to_day(local.new_year() + days(day - 1));
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) move_to_day(local.date.year() / kUsualDate);

  row_label("Time", "On the site's clock; Ctrl-click to type it in hours");
  if (lit_button(playing_ ? "Stop" : "Play", playing_, "Run through the day (Space)", em(3.2F)))
    toggle_playing();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  auto hour = static_cast<float>(local.second / 3600);
  const auto move_to_hour = [&](double to) {
    document_.edit([&](Params& params) { move_clock(params, 60 * std::round(60 * to) - local.second); });
  };
  if (ImGui::SliderFloat("##time", &hour, 0, 23.99F, (local.clock() + "##%.2f").c_str(),
                         ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_AlwaysClamp))
    move_to_hour(hour);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) move_to_hour(kUsualHour);

  welkin_day events{};
  if (playing_ || welkin_day_of(document_.params().handle(), &events) != WELKIN_OK)
    return ImGui::TextDisabled(" ");
  const auto clock = [&](double time) {
    return std::isnan(time) ? "none" : LocalTime(document_.params(), time + 30).clock();
  };
  ImGui::TextDisabled("Sunrise %s, noon %s, sunset %s", clock(events.sunrise).c_str(),
                      clock(events.noon).c_str(), clock(events.sunset).c_str());
}

// Days run to the right and hours upwards. Direct sun is gold, and skylight blue.
void ClockControls::year_map(const welkin_weather& weather) {
  if (!year_owner_ || year_owner_->weather().value_or(welkin_weather{}).records != weather.records)
    year_.fill({366, 24}, year_pixels(weather).data(), false);
  year_owner_ = document_.params();
  const Rect map{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y,
                 std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(6)};
  ImGui::InvisibleButton("year", {map.width, map.height});
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddImage(year_.id(), map.at(0, 0), map.at(1, 1));

  // In the file's standard time.
  const double shift = 3600 * weather.utc_offset_hours, now = document_.params().time() + shift;
  const year_month_day today = sys_days(days(static_cast<int>(std::floor(now / kDay))));
  const auto height = static_cast<float>(now / kDay - std::floor(now / kDay));
  list->AddCircle(
      map.at((static_cast<float>(column_of(today.month() / today.day())) + 0.5F) / 366, 1 - height),
      em(0.28F), IM_COL32_WHITE, 16, em(0.12F));

  const ImVec2 mouse = ImGui::GetMousePos();
  const year_month_day under =
      kMapYear + days(static_cast<int>(std::clamp(366 * (mouse.x - map.left) / map.width, 0.0F, 365.0F)));
  const int hour = 23 - static_cast<int>(std::clamp(24 * (mouse.y - map.top) / map.height, 0.0F, 23.0F));
  tooltip(std::format("{}, {:02}:00 to {:02}:00. Gold is direct sun, and blue is skylight.",
                      date_text(under.month() / under.day()), hour, hour + 1));
  const double picked =
      kDay * static_cast<double>(
                 sys_days(today.year() / under.month() / under.day()).time_since_epoch().count()) +
      3600 * hour + 1800;
  if (ImGui::IsItemActive() && picked != now)
    document_.edit([&](Params& params) { params.move_to(picked - shift); });

  ImGui::PushFont(small_font());
  for (size_t i = 0; i < 12; ++i)
    shadowed_text(map.at((static_cast<float>(i) + 0.5F) / 12, 1), {0.5F, -0.15F},
                  std::string(1, kMonths[i][0]), ImGui::GetColorU32(ImGuiCol_TextDisabled));
  ImGui::Dummy({0, em(0.8F)});
  ImGui::PopFont();
}

void ClockControls::run() {
  const Params params = document_.params();
  if (const auto weather = params.weather()) {
    ImGui::TextWrapped("%s", weather->site);
    year_map(*weather);
    return time_rows();
  }
  choose_mode();
  if (!document_.has_time()) {
    for (const char* angle : {"sun_elevation", "sun_azimuth"})
      parameter_row(document_, parameter_named(document_, angle));
    return;
  }
  place_rows();
  time_rows();
}

}  // namespace welkin::viewer
