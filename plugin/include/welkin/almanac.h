/* Times, places and the sun's course. Link with libwelkin.
 *
 * A time is seconds since 1970-01-01T00:00Z, in the years 1900 to 2100. Angles are degrees. */
#ifndef WELKIN_ALMANAC_H
#define WELKIN_ALMANAC_H

#include "welkin.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct welkin_sun_position {
  double elevation, true_elevation; /* with and without refraction */
  double azimuth;
  double distance; /* AU */
} welkin_sun_position;

/* The sun at each time, from the place that the parameters or their weather file give. */
WELKIN_API welkin_status welkin_sun_positions(const welkin_params* params, size_t count, const double* times,
                                              welkin_sun_position* positions);

/* Reads ISO 8601 text, or the `time` parameter if `text` is NULL. Text with no offset is read in the
 * parameters' time zone, or else in their weather file's standard time. */
WELKIN_API welkin_status welkin_time_read(const welkin_params* params, const char* text, double* time);
/* Writes a time with the offset of the parameters' zone, or else of their `time`, or else of their weather
 * file. The text stays valid until this thread's next call for a text. */
WELKIN_API welkin_status welkin_time_write(const welkin_params* params, double time, const char** text);

/* An event that does not happen is NaN. Dawn and dusk are civil, nautical and astronomical, in that order. */
typedef struct welkin_day {
  double noon, noon_elevation;
  double sunrise, sunset; /* of the upper limb, over a level horizon */
  double dawn[3], dusk[3];
  double daylight_hours; /* 24 in the polar day, 0 in the polar night */
} welkin_day;

/* The events around solar noon on the local date of the `time` parameter. */
WELKIN_API welkin_status welkin_day_of(const welkin_params* params, welkin_day* day);

#ifdef __cplusplus
}
#endif
#endif
