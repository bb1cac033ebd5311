#include "weather/read.hpp"

#include "system/read_file.hpp"
#include "weather/audit.hpp"
#include "weather/epw.hpp"
#include "weather/wea.hpp"

namespace welkin::core {
namespace {

Weather parse(std::string_view bytes) {
  if (bytes.substr(0, 64).contains('\0'))
    throw Error("it is not plain text; weather is read from EPW and WEA files, unpacked and in UTF-8");
  bytes.remove_prefix(text::bom_size(bytes));
  const std::string_view head = bytes.substr(0, 4096);
  if (is_epw(head)) return parse_epw(bytes);
  if (is_wea(head)) return parse_wea(bytes);
  throw Error(
      "weather is read from EPW files, which begin with a LOCATION line, and WEA files, which begin with a "
      "place "
      "line; this is neither");
}

}  // namespace

std::shared_ptr<const Weather> read_weather(const std::string& path) {
  // A year of one-minute records takes about 100.
  constexpr size_t kMostMegabytes = 256;
  const std::string bytes = read_file(path, kMostMegabytes);
  try {
    const auto weather = std::make_shared<Weather>(parse(bytes));
    weather->path = path;
    weather->index();
    weather->warning = audit(*weather);
    weather->restate_dates();
    return weather;
  } catch (const Error& error) {
    throw file_error("read", path, error.what());
  }
}

}  // namespace welkin::core
