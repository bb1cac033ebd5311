/* Image files, exports, sky matrices and saved presets. Link with libwelkin_files. Every file is written
 * beside its destination, as .NAME.welkin-XXXXXXXX.part, and then renamed, so a failure leaves an existing
 * file whole. No call writes over an input: a file that the parameters were opened from, or that they name.
 */
#ifndef WELKIN_FILES_H
#define WELKIN_FILES_H

#include "weather.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads an OpenEXR or Radiance image. */
WELKIN_API welkin_status welkin_map_load(const char* path, welkin_map** map);

/* As welkin_params_load, and also takes an image: one baked as EXR gives its sky back unless its pixels have
 * been edited, and any other becomes the map of an environment light. */
WELKIN_API welkin_status welkin_params_open(welkin_params* params, const char* name);

/* Reads the files that the parameters name and their model uses, unless that has been done. `warning` is then
 * something that the user should be told, or empty; it may be NULL. */
WELKIN_API welkin_status welkin_params_read_files(welkin_params* params, const char** warning);

/* It may replace the preset that the parameters were opened from. */
WELKIN_API welkin_status welkin_params_save(const welkin_params* params, const char* path);

/* Called with the fraction done; returning non-zero cancels. */
typedef int (*welkin_progress)(void* user, double fraction);

typedef struct welkin_bake_options {
  welkin_view view;
  int half; /* 16-bit EXR; refused if a pixel would overflow */
  welkin_progress progress;
  void* user;
} welkin_bake_options;

/* Writes .exr, .hdr or .png, by the path's extension. */
WELKIN_API welkin_status welkin_bake(const welkin_sky* sky, welkin_device* device,
                                     const welkin_bake_options* options, const char* path);

/* Fails as welkin_bake or welkin_write_picture would for this path, before the work of making an image. */
WELKIN_API welkin_status welkin_check_image_path(const char* path, int absolute);

/* The hosts that welkin_export knows; NULL past the last. */
WELKIN_API const char* welkin_export_host(size_t index);

typedef struct welkin_export_options {
  const char* host;
  int width;    /* of the sky's image; 0 chooses */
  int y_up;     /* east is +X and north -Z; otherwise Z is up and north +Y */
  int absolute; /* cd/m2 and lux, not values at the sky's exposure */
  welkin_progress progress;
  void* user;
} welkin_export_options;

/* Writes the sky without its sun as an image, and a scene file that lights with it and a sun lamp, into a
 * directory. The directory is made if need be; other files in it are left alone. It is refused if a
 * file there has one of the bundle's names and is not, unchanged, from an export for the same host. */
WELKIN_API welkin_status welkin_export(const welkin_sky* sky, welkin_device* device,
                                       const welkin_export_options* options, const char* directory);

typedef enum welkin_matrix_format {
  WELKIN_MATRIX_ASCII,
  WELKIN_MATRIX_FLOAT,
  WELKIN_MATRIX_DOUBLE
} welkin_matrix_format;

#define WELKIN_MAX_SUBDIVISIONS 32

typedef struct welkin_matrix_options {
  const welkin_period* period; /* NULL for the whole file */
  int subdivisions;            /* 1 gives Tregenza's 145 patches, and N Reinhart's 144 N^2 + 1 */
  int parts;
  int solar; /* all of the sun's spectrum, and not visible light at 179 lm/W */
  int format;
  welkin_progress progress;
  void* user;
} welkin_matrix_options;

/* Writes a weather file's skies in the format of Radiance's gendaymtx; to standard output if `path` is NULL.
 */
WELKIN_API welkin_status welkin_write_matrix(const welkin_params* params,
                                             const welkin_matrix_options* options, const char* path);

/* Writes a host's own picture, RGB in cd/m2 with the top row first, as welkin_bake would write this sky. */
WELKIN_API welkin_status welkin_write_picture(const welkin_sky* sky, const char* path, int width, int height,
                                              const float* rgb, int absolute);

/* Writes sRGB bytes, top row first. */
WELKIN_API welkin_status welkin_write_png(const char* path, int width, int height, const uint32_t* rgba);

/* The parameters' map, as RGB floats that live as long as the parameters keep it; NULL if there is none. */
WELKIN_API const float* welkin_params_texels(const welkin_params* params, int* width, int* height);

/* ---- Which files may be replaced ---- */

/* Counts a file of the caller's, such as a model, among the inputs. */
WELKIN_API welkin_status welkin_params_add_input(welkin_params* params, const char* path);
/* The absolute paths of those files, of the one that was opened and of any that it named; NULL past the last.
 */
WELKIN_API const char* welkin_params_input(const welkin_params* params, size_t index);
/* Fails, as writing would, if the path leads to an input by any link. */
WELKIN_API welkin_status welkin_check_not_input(const welkin_params* params, const char* path);

#define WELKIN_MAX_STAMP_BYTES 4000

/* Images of a sky prepared from these parameters will carry this line of text, and their own checksum. */
WELKIN_API welkin_status welkin_params_set_stamp(welkin_params* params, const char* text);
/* That text; empty for an image of Welkin's that has none, and NULL for any other file. */
WELKIN_API welkin_status welkin_image_stamp(const char* path, const char** text);
/* Whether Welkin wrote the image and it has not been changed since. Without a stamp or an EXR's digest,
 * only its header can tell. */
WELKIN_API welkin_status welkin_image_is_untouched(const char* path, int* untouched);
/* The CRC-32 of a file, for a stamp to tell inputs apart by; 0 for what is not a regular file. */
WELKIN_API welkin_status welkin_file_checksum(const char* path, uint32_t* checksum);

#ifdef __cplusplus
}
#endif
#endif
