// Every member of every shared type, in order. The host asserts that each list fills its type exactly, and
// the probe kernel reports the same offsets and sizes as the device's compiler sees them.
#ifndef WELKIN_LAYOUT_H
#define WELKIN_LAYOUT_H

#include "../shared_types/sky_types.h"

// clang-format off
#define WELKIN_MEMBERS_PhysicalSkyLight(M, T) \
  M(T, turbidity) M(T, sun_theta) M(T, sun_phi) M(T, zenith_x) M(T, zenith_y) M(T, zenith_Y) \
  M(T, perez_Y) M(T, perez_x) M(T, perez_y) M(T, sun_direction) M(T, sun_radiance) M(T, sun_solid_angle) \
  M(T, pad0) M(T, S0) M(T, S1) M(T, S2) M(T, observer_X) M(T, observer_Y) M(T, observer_Z) \
  M(T, y_integral) M(T, pad1)
#define WELKIN_MEMBERS_EnvironmentLight(M, T) \
  M(T, shift_u) M(T, shift_v) M(T, gain) M(T, map_id) M(T, width) M(T, height) M(T, texels_at) M(T, pad)
#define WELKIN_MEMBERS_AtmospherePanorama(M, T) \
  M(T, towards) M(T, sun_z) M(T, sun_across) M(T, brightness) M(T, steps) \
  M(T, colours_at) M(T, bands_at) M(T, ground_at) M(T, gases_at)
#define WELKIN_MEMBERS_AtmosphereLight(M, T) \
  M(T, air_depth) M(T, aerosol_depth) M(T, aerosol_scattering) M(T, ozone_depth) M(T, albedo) M(T, moments) \
  M(T, standard) M(T, air_height) M(T, aerosol_height) M(T, stratospheric_share) M(T, asymmetry) M(T, aureole) \
  M(T, peak_share) M(T, peak_cut) M(T, altitude) M(T, fineness) M(T, crowding) M(T, level_scale) \
  M(T, levels_per_octave) M(T, levels) M(T, sunlight_heights) M(T, bins_at) M(T, probes_at) M(T, columns_at) \
  M(T, sunlight_at) M(T, field_at) M(T, ground_light_at) M(T, panorama) M(T, pad)
#define WELKIN_MEMBERS_SkyDisc(M, T) \
  M(T, direction) M(T, side) M(T, over) M(T, irradiance) M(T, illuminance) M(T, chord2) \
  M(T, sample_chord2) M(T, darkening) M(T, lowest_z) M(T, rows_per_z) M(T, rows) M(T, rows_at) M(T, limb_at) M(T, pad)
#define WELKIN_MEMBERS_SkyGrid(M, T) \
  M(T, mapping) M(T, columns) M(T, rows) M(T, azimuth_offset) M(T, cells_per_turn) M(T, row_offset) \
  M(T, cells_per_span) M(T, power) M(T, patches_at) M(T, row_cdf_at) M(T, column_cdf_at) M(T, nodes_at) \
  M(T, groups) M(T, group_cdf_at)
#define WELKIN_MEMBERS_Sky(M, T) \
  M(T, light) M(T, type) M(T, layout_version) M(T, sky_from_world) M(T, horizon) M(T, horizon_z) \
  M(T, ground) M(T, spectra_at) M(T, mirrored) M(T, grid) M(T, disc_count) M(T, discs) M(T, pad)
#define WELKIN_MEMBERS_SkyView(M, T) \
  M(T, projection) M(T, width) M(T, height) M(T, parts) M(T, false_colour) M(T, u_per_pixel) M(T, v_per_pixel) \
  M(T, world_from_view) M(T, pixel_from_rgb)

// Inner types come first, so that the first mismatch is the cause and not a consequence.
#define WELKIN_SHARED_TYPES(X) \
  X(PhysicalSkyLight) X(EnvironmentLight) X(AtmospherePanorama) X(AtmosphereLight) X(SkyDisc) X(SkyGrid) \
  X(Sky) X(SkyView)

// The body of a probe kernel, given a list of types. It fills `report` with the offset and size of every member and
// then the size of the whole, as its compiler lays them out. `object` only lends an address and is never read.
#define WELKIN_MEMBER(T, member) ((const __global WELKIN_TYPE(T)*)object)->member
#define WELKIN_REPORT_MEMBER(T, member) \
  *report++ = (uint)((const __global char*)&WELKIN_MEMBER(T, member) - object); \
  *report++ = (uint)sizeof(WELKIN_MEMBER(T, member));
#define WELKIN_REPORT_TYPE(T) WELKIN_MEMBERS_##T(WELKIN_REPORT_MEMBER, T) *report++ = (uint)sizeof(WELKIN_TYPE(T));

// The same on the host, as the initialisers of welkin_layout_fact in <welkin/opencl.h>.
#define WELKIN_MEMBER_FACTS(T, member) \
  {"the offset of " #T "." #member, offsetof(T, member)}, {"the size of " #T "." #member, sizeof(T::member)},
#define WELKIN_TYPE_FACTS(T) WELKIN_MEMBERS_##T(WELKIN_MEMBER_FACTS, T) {"the size of " #T, sizeof(T)},
// clang-format on

#endif
