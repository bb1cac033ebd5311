#include "image/view.hpp"

#include <format>

#include "numerics/angles.hpp"
#include "sky/parts.hpp"
#include "spectra/colour_space.hpp"

namespace welkin::core {
namespace {

static_assert(WELKIN_LATLONG == WELKIN_VIEW_LATLONG && WELKIN_EQUAL_AREA == WELKIN_VIEW_EQUAL_AREA &&
              WELKIN_CUBE == WELKIN_VIEW_CUBE && WELKIN_FISHEYE == WELKIN_VIEW_FISHEYE &&
              WELKIN_PERSPECTIVE == WELKIN_VIEW_PERSPECTIVE);

// Its columns are right, forward and up, with right and up reaching the image's edges.
Matrix3 camera(const welkin_view& view) {
  if (!(view.field_of_view > 0 && view.field_of_view < 180) ||
      !std::isfinite(view.azimuth + view.elevation)) {
    throw Error("a perspective view needs finite angles and a field of view between 0 and 180 degrees");
  }
  const double tall = std::tan(radians(view.field_of_view) / 2), wide = tall * view.width / view.height;
  const double sa = std::sin(radians(view.azimuth)), ca = std::cos(radians(view.azimuth));
  const double se = std::sin(radians(view.elevation)), ce = std::cos(radians(view.elevation));
  return transposed(
      {{{ca * wide, -sa * wide, 0}, {sa * ce, ca * ce, se}, {-sa * se * tall, -ca * se * tall, ce * tall}}});
}

}  // namespace

int height_of(const welkin_view& view) {
  const int width = std::clamp(view.width, 0, WELKIN_MAX_IMAGE_WIDTH);
  if (view.projection == WELKIN_PERSPECTIVE) return view.height;
  if (view.projection == WELKIN_LATLONG) return (width + 1) / 2;
  return view.projection == WELKIN_CUBE ? 6 * width : width;
}

SkyView resolve_view(const welkin_sky& sky, const welkin_view& view, Target target) {
  if (view.projection < WELKIN_LATLONG || view.projection > WELKIN_PERSPECTIVE)
    throw Error(std::format("there is no projection {}", view.projection));
  if (view.width < 1 || view.width > WELKIN_MAX_IMAGE_WIDTH) {
    throw Error(std::format("width must be from 1 to {}, not {}", WELKIN_MAX_IMAGE_WIDTH, view.width));
  }
  SkyView resolved{};
  resolved.projection = view.projection;
  resolved.width = view.width;
  resolved.height = height_of(view);
  if (resolved.height < 1 || resolved.height > WELKIN_MAX_IMAGE_PIXELS / view.width) {
    throw Error(
        std::format("an image must have from 1 to 32768 x 16384 pixels, not {} x {}; give a smaller width",
                    view.width, resolved.height));
  }
  resolved.parts = valid_parts(view.parts);
  resolved.false_colour = target == Target::kScreen && view.false_colour;
  resolved.u_per_pixel = 1 / static_cast<float>(resolved.width);
  resolved.v_per_pixel = 1 / static_cast<float>(resolved.height);
  // A cube's faces are named after the host's own axes. The other layouts go by the compass and the zenith.
  const Matrix3 compass_from_view = view.projection == WELKIN_PERSPECTIVE ? camera(view) : kIdentity;
  store(view.projection == WELKIN_CUBE ? kIdentity : times(transposed(sky.params.frame()), compass_from_view),
        resolved.world_from_view);

  const ColourSpace rec709 = colour_space_named("rec709");
  const std::optional<double> kelvin = sky.params[param::white_balance];
  const Matrix3 colours = conversion(
      rec709, target == Target::kFile ? colour_space_named(sky.params[param::color_space]) : rec709,
      kelvin ? white_of_temperature(*kelvin) : rec709.white);
  const double scale = view.absolute ? 1 : 1 / sky.luminance_per_unit;
  store(times(diagonal({scale, scale, scale}), colours), resolved.pixel_from_rgb);
  return resolved;
}

}  // namespace welkin::core
