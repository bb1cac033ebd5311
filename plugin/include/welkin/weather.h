/* EPW and WEA weather files, and sums of the sky over their records. Link with libwelkin. */
#ifndef WELKIN_WEATHER_H
#define WELKIN_WEATHER_H

#include "almanac.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the file that the `weather` parameter names, unless that has been done or the model has no use for
 * it. `warning` is then something that the user should be told, or empty; it may be NULL. */
WELKIN_API welkin_status welkin_params_read_weather(welkin_params* params, const char** warning);

typedef struct welkin_weather_record {
  double start;              /* a time, in the record's own year */
  float dni, dhi, dew_point; /* W/m2 and Celsius; NaN where missing */
  int month, day, second;    /* of the start, in the file's standard time */
  int line;
} welkin_weather_record;

/* Its pointers stay valid while the parameters, or a copy of them, hold the file. */
typedef struct welkin_weather {
  const char* site;    /* the file's own bytes, which need not be UTF-8 */
  const char* warning; /* empty if nothing is amiss */
  double latitude, longitude, elevation;
  double utc_offset_hours, record_seconds;
  double dni_kwh_m2, dhi_kwh_m2; /* sums over all records */
  size_t count, incomplete;      /* records, and those of them that lack DNI or DHI */
  const welkin_weather_record* records;
} welkin_weather;

WELKIN_API welkin_status welkin_params_weather(const welkin_params* params, welkin_weather* weather);

typedef struct welkin_period {
  double from, until;
} welkin_period;

/* Sums sun, sky and ground into a grey lat-long map in Wh/(m2 sr), with north at its left edge. A NULL period
 * is the whole file. Missing values are left out. */
WELKIN_API welkin_status welkin_cumulative_map(const welkin_params* params, const welkin_period* period,
                                               int width, int parts, welkin_map** map);

#define WELKIN_MAX_CUMULATIVE_WIDTH 4096

#ifdef __cplusplus
}
#endif
#endif
