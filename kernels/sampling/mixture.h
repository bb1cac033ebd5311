// How samples are shared among the discs and the dome: by the light that each gives the surface.
#ifndef WELKIN_MIXTURE_H
#define WELKIN_MIXTURE_H

#include "../disc/disc.h"
#include "distribution.h"

// Shadows are lit by the dome alone, so it keeps at least a tenth of the samples. Faint discs keep a few
// among them.
#define WELKIN_MOST_DISC_SHARE 0.9f
#define WELKIN_LEAST_DISC_SHARE 1e-3f

// About the lux that a disc gives the surface.
WELKIN_FN float welkin_disc_light(welkin_disc_ref disc, welkin_surface surface) {
  // The chord is more than the sine of the disc's radius, so this is positive while any of it is in front.
  const float cosine = welkin_dot(surface.normal, welkin_load3(disc->direction)) + welkin_sqrt(disc->chord2);
  return disc->illuminance * (surface.least_weight < 1.0f ? welkin_max(cosine, 0.0f) : 1.0f);
}

WELKIN_FN float welkin_light_of_discs(welkin_sky_ref sky, welkin_surface surface, int parts) {
  float light = 0.0f;
  WELKIN_EACH_DISC(i, parts) {
    light += welkin_disc_light(&sky->discs[i], surface);
  }
  return light;
}

typedef struct {
  float disc_share;     // of all discs together
  float share_per_lux;  // turns welkin_disc_light into that disc's share
  float dome_scale;     // turns welkin_dome_density into a pdf
} welkin_mixture;

// `dome` is 1 if the dome was asked for, and otherwise 0.
WELKIN_FN welkin_mixture welkin_mixture_of(welkin_sky_ref sky, float disc_light, float weighted_mass,
                                           float dome) {
  const float by_power =
      welkin_div(disc_light, welkin_max(disc_light + sky->grid.power * weighted_mass, WELKIN_TINY));
  const float share =
      welkin_max(welkin_clamp(by_power, WELKIN_LEAST_DISC_SHARE, WELKIN_MOST_DISC_SHARE), 1.0f - dome);
  welkin_mixture mixture;
  mixture.disc_share = disc_light > WELKIN_TINY ? share : 0.0f;
  mixture.share_per_lux = welkin_div(mixture.disc_share, welkin_max(disc_light, WELKIN_TINY));
  mixture.dome_scale = dome * welkin_div(1.0f - mixture.disc_share, weighted_mass);
  return mixture;
}

WELKIN_FN float welkin_dome_wanted(int parts) { return (parts & WELKIN_SKY) ? 1.0f : 0.0f; }

WELKIN_FN float welkin_disc_share(welkin_disc_ref disc, welkin_surface surface, welkin_mixture mixture) {
  return mixture.share_per_lux * welkin_disc_light(disc, surface);
}

// What one disc adds to the density of samples.
WELKIN_FN float welkin_disc_density(welkin_disc_ref disc, float share, welkin_vec3 direction) {
  const float inside = share * welkin_div(1.0f, welkin_disc_solid_angle(disc));
  return welkin_in_disc(disc, direction) ? inside : 0.0f;
}

// The first numbers of u1 go to the discs in turn, and the rest to the dome.
WELKIN_FN float welkin_dome_number(welkin_mixture mixture, float u1) {
  return welkin_clamp(
      (u1 - mixture.disc_share) * welkin_div(1.0f, welkin_max(1.0f - mixture.disc_share, WELKIN_TINY)), 0.0f,
      WELKIN_BELOW_ONE);
}

// Offers a sample to the disc whose numbers begin at `start`. It takes all from there to the end of the
// discs' share, until a later disc takes them over; so rounding leaves no number without a disc.
WELKIN_FN welkin_vec3 welkin_offer_to_disc(welkin_disc_ref disc, welkin_mixture mixture, float start,
                                           float share, float u1, float u2, welkin_vec3 so_far) {
  const float u = welkin_div(u1 - start, welkin_max(share, WELKIN_TINY));
  const float end = share > 0.0f ? mixture.disc_share : 0.0f;
  return welkin_select3((u1 >= start) & (u1 < end), welkin_sample_disc(disc, welkin_clamp(u, 0.0f, 1.0f), u2),
                        so_far);
}

#endif
