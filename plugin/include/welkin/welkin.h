/* Welkin's C interface: parameters -> prepare -> radiance, sample and pdf. Link with libwelkin.
 *
 * A call that can fail returns a status, and leaves its reason in welkin_last_error. A prepared sky, a map
 * and a device may be used from many threads at once; parameters may be read from many or changed from one.
 * Directions point towards the sky and need not have unit length. RGB is linear Rec.709 with Y in cd/m2. */
#ifndef WELKIN_WELKIN_H
#define WELKIN_WELKIN_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(welkin_EXPORTS)
#define WELKIN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WELKIN_API __attribute__((visibility("default")))
#else
#define WELKIN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when a declaration here changes in a way that breaks compiled callers. */
#define WELKIN_ABI_VERSION 1
WELKIN_API int welkin_abi_version(void);
WELKIN_API const char* welkin_version(void);

typedef enum welkin_status {
  WELKIN_OK = 0,
  WELKIN_INVALID_INPUT = 1,
  WELKIN_FILE_ERROR = 2,
  WELKIN_DEVICE_ERROR = 3,
  WELKIN_COMPILER_CRASHED = 4,
  WELKIN_OUT_OF_MEMORY = 5,
  WELKIN_CANCELLED = 6,
  WELKIN_INTERNAL_ERROR = 7
} welkin_status;

/* Why this thread's last failed call failed. */
WELKIN_API const char* welkin_last_error(void);

typedef struct welkin_params welkin_params;
typedef struct welkin_map welkin_map;
typedef struct welkin_sky welkin_sky;
/* Where work runs. NULL is the CPU; <welkin/opencl.h> opens the others. */
typedef struct welkin_device welkin_device;

/* The most threads that one CPU call uses: 0 (the default) for all, 1 for only the caller's. */
WELKIN_API void welkin_set_threads(int count);

/* ---- Parameters ---- */

/* The forms that a parameter's value may take, besides its words. */
#define WELKIN_TAKES_NUMBER 1
#define WELKIN_TAKES_WHOLE_NUMBER 2
#define WELKIN_TAKES_COLOUR 4
#define WELKIN_TAKES_PATH 8
#define WELKIN_TAKES_TEXT 16
#define WELKIN_TAKES_TIME 32        /* text that is a date and time */
#define WELKIN_TAKES_ZONE 64        /* text that names a time zone */
#define WELKIN_TAKES_COORDINATE 128 /* a number that may be typed as degrees, minutes and hemisphere */

typedef struct welkin_parameter {
  const char* name; /* the preset key; the flag has dashes for its underscores */
  const char* unit;
  const char* help;
  const char* default_value; /* empty if it has none */
  const char* words;         /* the words that it takes, separated by spaces */
  const char* models;        /* the models that use it, likewise */
  const char* displaces;     /* the parameters that setting it clears, likewise */
  double minimum, maximum;
  int takes;
  int simple; /* one of the few to show first */
} welkin_parameter;

WELKIN_API size_t welkin_parameter_count(void);
/* `model` narrows the range to what that model accepts; it may be NULL. */
WELKIN_API welkin_status welkin_parameter_at(size_t index, const char* model, welkin_parameter* parameter);

/* How a panel shows a parameter. The numbers are 0 for one that takes no number. */
typedef struct welkin_control {
  const char* group;                     /* its heading, such as "sky", "sun", "air" or "look" */
  double slider_minimum, slider_maximum; /* the part of its range that a slider spans */
  double start;                          /* its default; if that is no number, a typical value */
  int logarithmic;                       /* whether the slider should give small values more room */
} welkin_control;

/* With the same arguments as welkin_parameter_at. */
WELKIN_API welkin_status welkin_control_at(size_t index, const char* model, welkin_control* control);

WELKIN_API welkin_status welkin_params_create(welkin_params** params);
WELKIN_API welkin_status welkin_params_copy(const welkin_params* params, welkin_params** copy);
WELKIN_API void welkin_params_destroy(welkin_params* params);

/* Sets a value as it would be typed ("2.5", "0.1,0.2,0.1", "grass") and clears its alternatives. NULL returns
 * it to its default. A failure changes nothing. While `model` is not set, a weather file or else a map
 * chooses it. */
WELKIN_API welkin_status welkin_params_set(welkin_params* params, const char* name, const char* value);
WELKIN_API welkin_status welkin_params_set_number(welkin_params* params, const char* name, double value);
/* Sets values that were given together, as flags or keywords are: their order does not matter, and two
 * alternatives are refused. A weather file or a map with no model among them chooses its model. A weather
 * file also clears the place and the time zone that were set before. A value that replaces a part of what a
 * time or a weather file gave keeps the rest: the sun's other angle, or the site and the record. */
WELKIN_API welkin_status welkin_params_set_all(welkin_params* params, size_t count, const char* const* names,
                                               const char* const* values);
/* Takes the map and the weather that `earlier` has read, where both name the same file, so that they are not
 * read again. For a host that makes its parameters anew at each change. */
WELKIN_API welkin_status welkin_params_reuse_files(welkin_params* params, const welkin_params* earlier);
/* Fails, saying why, if the parameter has no effect on this sky: for a value that a user has typed. */
WELKIN_API welkin_status welkin_params_check_used(const welkin_params* params, const char* name);
/* The value, or else its default, as text that stays valid until this thread's next call for a text.
 * `is_set` may be NULL. */
WELKIN_API welkin_status welkin_params_get(const welkin_params* params, const char* name, const char** value,
                                           int* is_set);

/* The ground's albedo as RGB, also where it is a spectrum. */
WELKIN_API welkin_status welkin_params_ground(const welkin_params* params, float rgb[3]);

/* The host's axes: its unit vectors for east, north and up. The default is +X, +Y, +Z. */
WELKIN_API welkin_status welkin_params_set_frame(welkin_params* params, const float east[3],
                                                 const float north[3], const float up[3]);

/* Replaces all values with a preset's. `preset` is a built-in name, or the path of a JSON or weather file. A
 * file comes before a built-in preset of its name, unless that is given as "builtin:NAME". */
WELKIN_API welkin_status welkin_params_load(welkin_params* params, const char* preset);
/* The same from JSON text, and back. Paths in the text are relative to `directory`, which may be NULL. */
WELKIN_API welkin_status welkin_params_from_json(welkin_params* params, const char* json,
                                                 const char* directory);
WELKIN_API welkin_status welkin_params_to_json(const welkin_params* params, const char* directory,
                                               const char** json);
/* The built-in presets' names; NULL past the last. */
WELKIN_API const char* welkin_preset_name(size_t index);

/* ---- Environment maps ---- */

#define WELKIN_MAX_MAP_TEXELS (16384 * 8192)

/* Copies a lat-long image of RGB floats, top row first. NaN and negative values become 0, and infinite ones
 * the map's largest, or 65504 if that is more. <welkin/files.h> reads maps from EXR and HDR files. */
WELKIN_API welkin_status welkin_map_create(int width, int height, const float* rgb, welkin_map** map);
WELKIN_API void welkin_map_destroy(welkin_map* map);
WELKIN_API size_t welkin_map_repaired_texels(const welkin_map* map);
/* Gives the environment model its map. The parameters keep it alive; setting `map` to another path drops it.
 */
WELKIN_API welkin_status welkin_params_set_map(welkin_params* params, const welkin_map* map);

/* ---- Prepared skies ---- */

/* `previous` may be NULL; whatever the change leaves valid is reused from it. The result is independent of
 * it, if it was prepared on the same device. */
WELKIN_API welkin_status welkin_sky_prepare(const welkin_params* params, const welkin_sky* previous,
                                            welkin_device* device, welkin_sky** sky);
WELKIN_API void welkin_sky_destroy(welkin_sky* sky);

/* The two buffers that the kernel headers read, valid while the sky lives. */
WELKIN_API const void* welkin_sky_data(const welkin_sky* sky, size_t* bytes);
WELKIN_API const float* welkin_sky_tables(const welkin_sky* sky, size_t* bytes);
/* The kernel headers as one OpenCL C source, to put in front of a host's own kernels. */
WELKIN_API const char* welkin_kernel_source(void);

/* A copy of the parameters that a sky was prepared from, with its model's defaults written out and its
 * exposure fixed: a preset that gives this very sky. */
WELKIN_API welkin_status welkin_sky_params(const welkin_sky* sky, welkin_params** params);

/* Named figures, such as direct_normal_lux and exposure_ev100. Returns the name, or NULL past the last. */
WELKIN_API const char* welkin_sky_figure(const welkin_sky* sky, size_t index, double* value);

typedef struct welkin_sun {
  float direction[3];
  float irradiance[3];    /* RGB lux on a surface that faces it; 0 if there is no sun */
  float angular_diameter; /* degrees */
} welkin_sun;

WELKIN_API welkin_status welkin_sky_sun(const welkin_sky* sky, welkin_sun* sun);
/* Direct normal irradiance, W/(m2 nm). */
WELKIN_API welkin_status welkin_sky_sun_spectrum(const welkin_sky* sky, size_t count,
                                                 const float* wavelengths, float* irradiance);

/* ---- One direction ----
 * These cannot fail: the pointers must be valid, and a direction that is zero, infinite or NaN gives 0.
 * `parts` is one of the following. `normal` keeps samples on its side; NULL or zero means the whole sphere.
 */

#define WELKIN_SUN 1
#define WELKIN_SKY 2
#define WELKIN_SUN_AND_SKY 3

WELKIN_API void welkin_sky_radiance(const welkin_sky* sky, const float direction[3], int parts, float rgb[3]);
/* W/(m2 sr nm) at each wavelength in nm; 0 outside 360-830. */
WELKIN_API void welkin_sky_spectral(const welkin_sky* sky, const float direction[3], int parts, size_t count,
                                    const float* wavelengths, float* radiance);
/* Returns the pdf per steradian, which is 0 if there is nothing to draw. */
WELKIN_API float welkin_sky_sample(const welkin_sky* sky, float u1, float u2, const float normal[3],
                                   int parts, float direction[3], float rgb[3]);
WELKIN_API float welkin_sky_pdf(const welkin_sky* sky, const float direction[3], const float normal[3],
                                int parts);

/* Aerial perspective: a surface `metres` away is seen as its radiance * transmittance + inscatter. The
 * distance may be infinite. Only the atmosphere model has air; the others give 1 and 0. */
WELKIN_API void welkin_sky_aerial(const welkin_sky* sky, const float direction[3], float metres,
                                  float transmittance[3], float inscatter[3]);

/* ---- Batches ----
 * A vector argument is three arrays of `count` floats. An input may also be one array of x, y, z triples,
 * given as {p, p + 1, p + 2}. Outputs must not overlap inputs. */

typedef struct welkin_in3 {
  const float *x, *y, *z;
} welkin_in3;

typedef struct welkin_out3 {
  float *x, *y, *z;
} welkin_out3;

WELKIN_API welkin_status welkin_batch_radiance(const welkin_sky* sky, welkin_device* device, size_t count,
                                               int parts, const welkin_in3* directions,
                                               const welkin_out3* rgb);
WELKIN_API welkin_status welkin_batch_xyz(const welkin_sky* sky, welkin_device* device, size_t count,
                                          int parts, const welkin_in3* directions, const welkin_out3* xyz);
/* Each direction has `planes` wavelengths of its own: number k of direction i is at [k * count + i]. */
WELKIN_API welkin_status welkin_batch_spectral(const welkin_sky* sky, welkin_device* device, size_t count,
                                               int parts, const welkin_in3* directions, size_t planes,
                                               const float* wavelengths, float* radiance);
/* `normals` and `rgb` may be NULL. */
WELKIN_API welkin_status welkin_batch_sample(const welkin_sky* sky, welkin_device* device, size_t count,
                                             int parts, const float* u1, const float* u2,
                                             const welkin_in3* normals, const welkin_out3* directions,
                                             float* pdfs, const welkin_out3* rgb);
WELKIN_API welkin_status welkin_batch_pdf(const welkin_sky* sky, welkin_device* device, size_t count,
                                          int parts, const welkin_in3* directions, const welkin_in3* normals,
                                          float* pdfs);
WELKIN_API welkin_status welkin_batch_aerial(const welkin_sky* sky, welkin_device* device, size_t count,
                                             const welkin_in3* directions, const float* metres,
                                             const welkin_out3* transmittance, const welkin_out3* inscatter);

/* ---- Images ---- */

/* The correlated colour temperature from 1000 to 100000 K, or 0 for a colour that is far from any. */
WELKIN_API double welkin_colour_temperature(const float xyz[3]);

typedef enum welkin_projection {
  WELKIN_LATLONG = 0,    /* width x width/2 */
  WELKIN_EQUAL_AREA = 1, /* square */
  WELKIN_CUBE = 2,       /* width x 6 width */
  WELKIN_FISHEYE = 3,    /* square */
  WELKIN_PERSPECTIVE = 4
} welkin_projection;

#define WELKIN_MAX_IMAGE_WIDTH 32768
#define WELKIN_MAX_IMAGE_PIXELS (32768 * 16384)

typedef struct welkin_view {
  int projection;
  int width;
  int height; /* only a perspective view has a choice; see welkin_view_height */
  int parts;
  int absolute;                            /* pixels in cd/m2, not at the sky's exposure */
  float azimuth, elevation, field_of_view; /* of a perspective view, degrees; the field is vertical */
  int false_colour;                        /* for a screen: luminance as the colours of welkin_false_colour */
} welkin_view;

WELKIN_API int welkin_view_height(const welkin_view* view);

/* Fills the SkyView that the kernel headers read, for a host that draws to a screen with them. */
WELKIN_API welkin_status welkin_view_data(const welkin_sky* sky, const welkin_view* view, void* sky_view,
                                          size_t bytes);

/* Rows of linear RGBA floats, in the sky's colour space and white balance. In the four map projections a sun
 * smaller than a pixel keeps its energy. */
WELKIN_API welkin_status welkin_draw_linear(const welkin_sky* sky, welkin_device* device,
                                            const welkin_view* view, int first_row, int rows, float* rgba);
/* The sun as a lamp to go with those pixels: its irradiance has their scale and colour space. */
WELKIN_API welkin_status welkin_view_sun(const welkin_sky* sky, const welkin_view* view, welkin_sun* sun);
/* The whole view as tone-mapped, dithered sRGB bytes, one point of the sky for each pixel. */
WELKIN_API welkin_status welkin_draw_display(const welkin_sky* sky, welkin_device* device,
                                             const welkin_view* view, uint32_t* rgba);

/* ---- Not for hosts ----
 * How Welkin's other libraries reach this one's state, such as the last error and the limit on threads. What
 * it points to changes with each release, so all of the libraries must come from one. */
typedef struct welkin_services welkin_services;
WELKIN_API const welkin_services* welkin_internal_services(void);

#ifdef __cplusplus
}
#endif
#endif
