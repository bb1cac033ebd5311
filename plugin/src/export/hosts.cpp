#include "export/hosts.hpp"

#include <nlohmann/json.hpp>

#include <format>

#include "numerics/angles.hpp"
#include "spectra/colour_space.hpp"

namespace welkin::core {

namespace {

constexpr unsigned char kBlenderRig[] = {
#embed "../../hosts/blender/rig.py"
};

std::string list(const Vector3& v, const char* between = " ") {
  return std::format("{0:.8g}{3}{1:.8g}{3}{2:.8g}", v[0], v[1], v[2], between);
}
Vector3 scaled(const Vector3& v, double factor) { return {v[0] * factor, v[1] * factor, v[2] * factor}; }
double solid_angle_of_sun(const Rig& rig) { return 2 * kPi * (1 - std::cos(radians(rig.sun_diameter) / 2)); }

// The add-on's own code builds the nodes and the lamp.
std::vector<TextFile> blender(const Rig& rig) {
  const Matrix3 to_rec709 = conversion(colour_space_named(rig.colour_space), colour_space_named("rec709"));
  const nlohmann::ordered_json light{

      {"rec709_from_image", to_rec709},
      {"direction", rig.sun_direction},
      {"irradiance", times(to_rec709, rig.sun_irradiance)},
      {"angular_diameter", rig.sun_diameter},
      {"horizon_elevation", rig.horizon ? nlohmann::ordered_json(*rig.horizon) : nullptr},
      {"skylight", rig.skylight}};
  return {{"sky.json", light.dump(2) + "\n"}, {"sky.py", {std::begin(kBlenderRig), std::end(kBlenderRig)}}};
}

// Its map has Y up, and its directional light points the way that light travels.
std::vector<TextFile> mitsuba(const Rig& rig) {
  std::string xml = std::format(R"(<scene version="3.0.0">
  <emitter type="envmap" id="welkin_sky">
    <string name="filename" value="sky.exr"/>
    <transform name="to_world"><rotate x="1" angle="{}"/></transform>
  </emitter>
)",
                                rig.y_up ? 0 : 90);
  if (rig.has_sun) {
    xml += std::format(R"(  <emitter type="directional" id="welkin_sun">
    <vector name="direction" value="{}"/>
    <rgb name="irradiance" value="{}"/>
  </emitter>
)",
                       list(scaled(rig.sun_direction, -1), ", "), list(rig.sun_irradiance, ", "));
  }
  return {{"sky.xml", xml + "</scene>\n"}};
}

// A plain DomeLight, which every renderer knows, has its pole on Y. A DistantLight shines down its own -Z,
// and when normalised its intensity is illuminance.
std::vector<TextFile> usd(const Rig& rig) {
  const std::string space =
      rig.colour_space == "acescg" ? "lin_ap1_scene" : "lin_" + rig.colour_space + "_scene";
  std::string stage = std::format(R"(#usda 1.0
(
    defaultPrim = "Welkin"
    upAxis = "{0}"
    metersPerUnit = 1
)

# Blender's USD importer makes a DistantLight 4 times as strong and twice as wide. There, divide the sun's
# Strength by 4 and its Angle by 2, or export with --to blender.
def Xform "Welkin"
{{
    def DomeLight "Sky"
    {{
        asset inputs:texture:file = @./sky.exr@ (colorSpace = "{1}")
        token inputs:texture:format = "latlong"
        float inputs:intensity = 1
        float xformOp:rotateX = {2}
        uniform token[] xformOpOrder = ["xformOp:rotateX"]
    }}
)",
                                  rig.y_up ? "Y" : "Z", space, rig.y_up ? 0 : 90);
  if (rig.has_sun) {
    const auto [x, y, z] = rig.sun_direction;
    const double peak = std::ranges::max(rig.sun_irradiance);
    stage +=
        std::format(R"(
    def DistantLight "Sun"
    {{
        color3f inputs:color = ({}) (colorSpace = "{}")
        float inputs:intensity = {:.8g}
        bool inputs:normalize = 1
        float inputs:angle = {:.6g}
        float3 xformOp:rotateXYZ = ({})
        uniform token[] xformOpOrder = ["xformOp:rotateXYZ"]
    }}
)",
                    list(scaled(rig.sun_irradiance, 1 / peak), ", "), space, peak, rig.sun_diameter,
                    list({0, degrees(std::atan2(std::hypot(x, y), z)), degrees(std::atan2(y, x))}, ", "));
  }
  return {{"sky.usda", stage + "}\n"}};
}

// Its distant light is given by radiance and angular radius, and its matrices by columns.
std::vector<TextFile> luxcore(const Rig& rig) {
  std::string scene = std::format(R"(scene.lights.welkin_sky.type = infinite
scene.lights.welkin_sky.file = "sky.exr"
scene.lights.welkin_sky.gamma = 1
scene.lights.welkin_sky.storage = float
scene.lights.welkin_sky.transformation = 1 0 0 0 {} 0 0 0 0 1
)",
                                  rig.y_up ? "0 0 -1 0 0 1 0" : "0 1 0 0 0 0 1");
  if (rig.has_sun) {
    scene += std::format(R"(scene.lights.welkin_sun.type = distant
scene.lights.welkin_sun.direction = {}
scene.lights.welkin_sun.theta = {:.6g}
scene.lights.welkin_sun.color = {}
)",
                         list(scaled(rig.sun_direction, -1)), rig.sun_diameter / 2,
                         list(scaled(rig.sun_irradiance, 1 / solid_angle_of_sun(rig))));
  }
  return {{"sky.scn", scene}};
}

std::vector<TextFile> pbrt(const Rig& rig) {
  std::string scene = std::format(R"(# For pbrt-v4: Include this after WorldBegin.
# pbrt's camera is left-handed, and shows east and west swapped unless "Scale -1 1 1" comes before its LookAt.
AttributeBegin
  Rotate {} 1 0 0
  LightSource "infinite" "string filename" "sky.exr" "float scale" 1
AttributeEnd
)",
                                  rig.y_up ? -90 : 0);
  if (rig.has_sun) {
    scene += std::format(R"(AttributeBegin
  ColorSpace "{}"
  LightSource "distant" "point3 from" [{}] "point3 to" [0 0 0] "rgb L" [{}] "float scale" 1
AttributeEnd
)",
                         rig.colour_space == "rec709" ? "srgb" : rig.colour_space, list(rig.sun_direction),
                         list(rig.sun_irradiance));
  }
  return {{"sky.pbrt", scene}};
}

std::vector<TextFile> radiance(const Rig& rig) {
  std::string scene = R"(# Radiance looks for sky.hdr along RAYPATH.
void colorpict welkin_picture
7 red green blue sky.hdr . mod(atan2(Dx,Dy)/PI+2,2) 1-Acos(Dz)/PI
0
0

welkin_picture glow welkin_glow
0
0
4 1 1 1 0

welkin_glow source welkin_sky
0
0
4 0 0 1 180

welkin_glow source welkin_ground
0
0
4 0 0 -1 180
)";
  if (rig.has_sun) {
    scene += std::format(
        "\nvoid light welkin_light\n0\n0\n3 {}\n\nwelkin_light source welkin_sun\n0\n0\n4 {} {:.6g}\n",
        list(scaled(widened(radiance_units(narrowed(rig.sun_irradiance))), 1 / solid_angle_of_sun(rig))),
        list(rig.sun_direction), rig.sun_diameter);
  }
  return {{"sky.rad", scene}};
}

constexpr const char* kAnySpace = "rec709 rec2020 acescg";

constexpr auto kHosts = std::to_array<Host>({
    {"blender", "sky.exr", WELKIN_LATLONG, {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}}, false, kAnySpace, blender},
    {"mitsuba", "sky.exr", WELKIN_LATLONG, kIdentity, true, kAnySpace, mitsuba, true},
    {"usd", "sky.exr", WELKIN_LATLONG, kIdentity, true, kAnySpace, usd},
    {"luxcore", "sky.exr", WELKIN_LATLONG, {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}}, true, kAnySpace, luxcore},
    {"pbrt", "sky.exr", WELKIN_EQUAL_AREA, kIdentity, true, "rec709 rec2020", pbrt},
    {"radiance", "sky.hdr", WELKIN_LATLONG, kIdentity, false, "rec709", radiance},
});

}  // namespace

std::span<const Host> hosts() { return kHosts; }

}  // namespace welkin::core
