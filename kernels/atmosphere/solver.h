// All further orders of scattering at once, for one sun angle and one mode, as if the layers were flat.
//
// On four Gauss directions in each hemisphere, let u be the mean and v half the difference of the radiance
// looking up and looking down. With optical depth t rising from the ground,
//     mu dv/dt = u - (even part of the source),    mu du/dt = v - (odd part).
// Following Feautrier (1964), u lives on the levels and v between them, which conserves energy however thick
// the layers are. No light enters at the top, so there v = -u. A sweep down carries the relation v = offset -
// matrix u to the ground, whose reflection fixes u, and a sweep back up gives the rest. Nothing iterates, so
// snow under thick haze costs the same as a clear day.
#ifndef WELKIN_ATMOSPHERE_SOLVER_H
#define WELKIN_ATMOSPHERE_SOLVER_H

#include "matrix4.h"
#include "probes.h"

// The four-point Gauss rule on [0, 1].
WELKIN_FN float welkin_stream_mu(int i) {
  return i == 0 ? 0.06943184f : (i == 1 ? 0.33000948f : (i == 2 ? 0.66999052f : 0.93056816f));
}
WELKIN_FN float welkin_stream_weight(int i) { return i == 0 || i == 3 ? 0.17392742f : 0.32607258f; }

// The columns between two entries of the table at columns_at.
WELKIN_FN welkin_vec3 welkin_columns_between(welkin_atmosphere_ref air, welkin_tables_ref tables, int lower,
                                             int upper) {
  const int from = air->columns_at + 3 * lower, to = air->columns_at + 3 * upper;
  return welkin_v3(welkin_read(tables, from) - welkin_read(tables, to),
                   welkin_read(tables, from + 1) - welkin_read(tables, to + 1),
                   welkin_read(tables, from + 2) - welkin_read(tables, to + 2));
}

// The harmonics of one mode that are even in mu, or those that are odd: four at most.
typedef struct {
  int at[4];          // among a level's moments
  int degree[4];      // WELKIN_DEGREES or more for one that does not exist, whose values are 0
  float value[4][4];  // for each harmonic and stream
} welkin_parity;

WELKIN_FN void welkin_parity_of(int m, int odd, welkin_parity* parity) {
  float legendre[4][WELKIN_DEGREES];
  WELKIN_FOR4(i) welkin_associated_legendre(m, welkin_stream_mu(i), legendre[i]);
  WELKIN_FOR4(k) {
    const int l = welkin_min_int(m + odd + 2 * k, WELKIN_DEGREES - 1);
    parity->degree[k] = m + odd + 2 * k;
    parity->at[k] = WELKIN_BANDS * welkin_harmonic(l, m);
    WELKIN_FOR4(i) parity->value[k][i] = parity->degree[k] == l ? legendre[i][l] : 0.0f;
  }
}

// How v changes with u, or u with v, on the way down through a slab: by offset - matrix x. The source moments
// are the mean of those at two levels.
WELKIN_FN void welkin_slab(welkin_atmosphere_ref air, int band, const welkin_parity* parity,
                           welkin_vec3 columns, welkin_tables_ref work, int lower, int upper,
                           welkin_affine* slab) {
  const welkin_lanes depth = welkin_optical_depth(air, band, columns);
  const welkin_lanes by_air = welkin_lanes_of(&air->air_depth, band) * columns.x,
                     by_aerosol = welkin_lanes_of(&air->aerosol_scattering, band) * columns.y;
  welkin_streams scattering, source;
  WELKIN_FOR4(k) {
    scattering.at[k] = welkin_scattering_moment(air, welkin_min_int(parity->degree[k], WELKIN_DEGREES - 1),
                                                by_air, by_aerosol);
    source.at[k] =
        (welkin_read_lanes(work, lower + parity->at[k]) + welkin_read_lanes(work, upper + parity->at[k])) *
        0.5f;
  }
  WELKIN_FOR4(i) {
    const float secant = 1.0f / welkin_stream_mu(i);
    welkin_streams into;
    WELKIN_FOR4(k) into.at[k] = scattering.at[k] * (parity->value[k][i] * secant);
    slab->offset.at[i] = welkin_dot4(&into, &source);
    WELKIN_FOR4(j) {
      welkin_lanes sum = welkin_all_lanes(0.0f);
      WELKIN_FOR4(k) sum -= into.at[k] * (parity->value[k][j] * welkin_stream_weight(j));
      slab->row[i].at[j] = i == j ? sum + depth * secant : sum;
    }
  }
}

// All light's moments are the source's plus the streams': M_l = S_l + the sum of weight * A_lm(mu) * light.
WELKIN_FN void welkin_add_moments(const welkin_parity* parity, const welkin_streams* light,
                                  welkin_buffer_ref work, int source, int total) {
  WELKIN_FOR4(k) {
    welkin_lanes sum = welkin_read_lanes(work, source + parity->at[k]);
    WELKIN_FOR4(i) sum += light->at[i] * (parity->value[k][i] * welkin_stream_weight(i));
    if (parity->degree[k] < WELKIN_DEGREES) welkin_write_lanes(work, total + parity->at[k], sum);
  }
}

// Moves the relation down through a layer, across which u changes by slab(v). With v = a - M u above and
// u_below = u + b - S v, it follows that (1 + M S) v = a + M b - M u_below.
WELKIN_FN void welkin_cross_layer(welkin_affine* relation, const welkin_affine* slab) {
  welkin_streams divisor[4];
  WELKIN_FOR4(i) {
    relation->offset.at[i] += welkin_dot4(&relation->row[i], &slab->offset);
    WELKIN_FOR4(j) {
      divisor[i].at[j] = welkin_all_lanes(i == j ? 1.0f : 0.0f);
      WELKIN_FOR4(k) divisor[i].at[j] += relation->row[i].at[k] * slab->row[k].at[j];
    }
  }
  welkin_divide(relation, divisor);
}

// Solves u - v = 2 albedo (flux of u + v, plus the source's), with the relation for v.
WELKIN_FN welkin_streams welkin_light_at_ground(const welkin_affine* relation, welkin_lanes albedo,
                                                welkin_lanes source_flux) {
  welkin_streams flux, divisor[4];
  WELKIN_FOR4(i) flux.at[i] = albedo * (2.0f * welkin_stream_weight(i) * welkin_stream_mu(i));
  welkin_affine system = *relation;
  WELKIN_FOR4(j) {
    welkin_lanes reflected = flux.at[j];
    WELKIN_FOR4(k) reflected -= flux.at[k] * relation->row[k].at[j];
    WELKIN_FOR4(i) divisor[i].at[j] = relation->row[i].at[j] + (i == j ? 1.0f : 0.0f) - reflected;
    system.offset.at[j] += welkin_dot4(&flux, &relation->offset) + albedo * source_flux * 2.0f;
  }
  welkin_divide(&system, divisor);
  return system.offset;
}

WELKIN_FN void welkin_solve(welkin_atmosphere_ref air, welkin_buffer_ref tables, welkin_buffer_ref work,
                            int sun_angle, int m, int band) {
  const int source = welkin_source_at(air, 0, sun_angle) + band,
            total = welkin_total_at(air, 0, sun_angle) + band;
  const int stride = WELKIN_MOMENTS_STRIDE;
  welkin_parity even, odd;
  welkin_parity_of(m, 0, &even);
  welkin_parity_of(m, 1, &odd);

  // relations[k] gives v just above level k from u at it.
  welkin_affine relations[WELKIN_MOST_LEVELS], relation, slab;
  WELKIN_FOR4(i) {
    relation.offset.at[i] = welkin_all_lanes(0.0f);
    WELKIN_FOR4(j) relation.row[i].at[j] = welkin_all_lanes(i == j ? 1.0f : 0.0f);
  }
  for (int level = air->levels - 1; level >= 0; --level) {
    relations[level] = relation;
    const int here = source + level * stride;
    welkin_slab(air, band, &even, welkin_columns_between(air, tables, 2 * level, 2 * level + 2), work, here,
                here, &slab);
    WELKIN_FOR4(i) {
      relation.offset.at[i] += slab.offset.at[i];
      WELKIN_FOR4(j) relation.row[i].at[j] += slab.row[i].at[j];
    }
    if (level == 0) break;
    welkin_slab(air, band, &odd, welkin_columns_between(air, tables, 2 * level - 1, 2 * level + 1), work,
                here - stride, here, &slab);
    welkin_cross_layer(&relation, &slab);
  }

  welkin_lanes flux = welkin_read_lanes(work, source + WELKIN_BANDS * WELKIN_FLUX);
  welkin_streams u =
      welkin_light_at_ground(&relation, welkin_lanes_of(&air->albedo, band) * (m == 0 ? 1.0f : 0.0f), flux);
  welkin_streams v_below = welkin_apply(&relation, &u);
  WELKIN_FOR4(i) flux += (u.at[i] + v_below.at[i]) * (welkin_stream_weight(i) * welkin_stream_mu(i));
  if (m == 0)
    welkin_write_lanes(tables, air->ground_light_at + WELKIN_BANDS * sun_angle + band,
                       welkin_lanes_log2(flux * (2.0f * WELKIN_PI)));

  for (int level = 0; level < air->levels; ++level) {
    const int here = source + level * stride;
    const welkin_streams v_above = welkin_apply(&relations[level], &u);
    const welkin_lanes up =
        welkin_optical_depth(air, band, welkin_columns_between(air, tables, 2 * level, 2 * level + 1)) /
        (welkin_optical_depth(air, band, welkin_columns_between(air, tables, 2 * level, 2 * level + 2)) +
         WELKIN_TINY);
    welkin_streams v;
    WELKIN_FOR4(i) v.at[i] = v_below.at[i] + (v_above.at[i] - v_below.at[i]) * up;
    welkin_add_moments(&even, &u, work, here, total + level * stride);
    welkin_add_moments(&odd, &v, work, here, total + level * stride);
    if (m == 0)
      welkin_write_lanes(tables, welkin_field_at(air, level, sun_angle) + band,
                         welkin_lanes_log2(welkin_read_lanes(work, total + level * stride)));
    if (level == air->levels - 1) break;
    welkin_slab(air, band, &odd, welkin_columns_between(air, tables, 2 * level + 1, 2 * level + 3), work,
                here, here + stride, &slab);
    const welkin_streams change = welkin_apply(&slab, &v_above);
    WELKIN_FOR4(i) u.at[i] -= change.at[i];
    v_below = v_above;
  }
}

// Puts the other moments into the field, beside the log2 of M_00 that the solver left there.
WELKIN_FN void welkin_pack_field(welkin_atmosphere_ref air, welkin_buffer_ref tables, welkin_tables_ref work,
                                 int item, int band) {
  const int level = item / WELKIN_SUN_ANGLES, sun_angle = item % WELKIN_SUN_ANGLES;
  const int total = welkin_total_at(air, level, sun_angle) + band;
  const welkin_lanes mean = welkin_lanes_max(welkin_read_lanes(work, total), welkin_all_lanes(WELKIN_TINY));
  const float sun_mu = welkin_sun_mu_of(sun_angle), per_sine = welkin_rsqrt(1.0f - sun_mu * sun_mu);
  welkin_lanes scale = 1.0f / mean;
  WELKIN_UNROLL
  for (int m = 0; m < WELKIN_MODES; ++m) {
    WELKIN_UNROLL
    for (int l = m == 0 ? 1 : m; l < WELKIN_DEGREES; ++l) {
      // No moment of light that is nowhere negative exceeds its mean.
      const welkin_lanes moment = welkin_lanes_max(
          welkin_lanes_min(welkin_read_lanes(work, total + WELKIN_BANDS * welkin_harmonic(l, m)), mean),
          -mean);
      welkin_write_lanes(tables,
                         welkin_field_at(air, level, sun_angle) + WELKIN_BANDS * welkin_harmonic(l, m) + band,
                         moment * scale);
    }
    scale *= per_sine;
  }
}

#endif
