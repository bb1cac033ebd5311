/* Lights a surface as a renderer would: draw a direction, and weigh its radiance by cosine over pdf. */
#include <stdio.h>
#include <welkin/welkin.h>

int main(void) {
  welkin_params* params = NULL;
  welkin_sky* sky = NULL;
  if (welkin_params_create(&params) || welkin_params_load(params, "afternoon") ||
      welkin_params_set_number(params, "turbidity", 3) || welkin_sky_prepare(params, NULL, NULL, &sky)) {
    fprintf(stderr, "%s\n", welkin_last_error());
    return 1;
  }

  const float normal[3] = {0, 0, 1};
  float lux = 0;
  for (int i = 0; i < 4096; ++i) {
    float direction[3], rgb[3];
    const float u1 = ((float)i + 0.5f) / 4096, u2 = ((float)(i * 2531 % 4096) + 0.5f) / 4096;
    const float pdf = welkin_sky_sample(sky, u1, u2, normal, WELKIN_SUN_AND_SKY, direction, rgb);
    /* A renderer traces its shadow ray here. */
    if (pdf > 0) lux += (0.2126f * rgb[0] + 0.7152f * rgb[1] + 0.0722f * rgb[2]) * direction[2] / pdf / 4096;
  }
  printf("%.0f lux\n", lux);

  welkin_sky_destroy(sky);
  welkin_params_destroy(params);
  return 0;
}
