// The one declaration of every parameter: its name, and the members of its Entry (entry.hpp).
// After a change, run scripts/generate.py.
//
// Values that are given together are set in this order. So a parameter comes after one that clears it without
// being its alternative, as `sun_distance` comes after `time`.

WELKIN_PARAMETER(model,
  .help = "The sky model",
  .takes = kChoice, .words = kAllModels, .default_value = "atmosphere",
  .group = Group::kSky, .simple = true)
WELKIN_PARAMETER(description,
  .help = "A line about the sky, kept in its preset",
  .takes = kText,
  .invalidates = Invalidates::kNothing,
  .group = Group::kSky)

WELKIN_PARAMETER(sun_elevation,
  .help = "The sun's apparent height above the horizon",
  .takes = kNumber, .unit = "degrees", .range = {-90, 90}, .default_value = "45",
  .models = kModelsWithSun, .displaces = "time", .invalidates = Invalidates::kLight,
  .group = Group::kSun, .simple = true, .slider = Range{-20, 90})
WELKIN_PARAMETER(sun_azimuth,
  .help = "The sun's compass bearing, clockwise from north",
  .takes = kNumber, .unit = "degrees", .range = {-360, 360}, .default_value = "180",
  .models = kModelsWithSun, .displaces = "time", .invalidates = Invalidates::kNothing,
  .group = Group::kSun, .simple = true, .slider = Range{0, 360})
WELKIN_PARAMETER(time,
  .help = "The date and time that place the sun, such as 2024-06-21T16:30+02:00",
  .takes = kTime,
  .models = kModelsWithSun, .displaces = "sun_elevation sun_azimuth sun_distance", .invalidates = Invalidates::kLight,
  .group = Group::kSun, .simple = true)
WELKIN_PARAMETER(latitude,
  .help = "North of the equator, such as 52.43 or 52°25.9'N",
  .takes = kCoordinate, .unit = "degrees", .range = {-90, 90}, .hemispheres = "ns",
  .models = kModelsWithSun, .invalidates = Invalidates::kLight,
  .group = Group::kSun, .simple = true, .start = 51.48)
WELKIN_PARAMETER(longitude,
  .help = "East of Greenwich, such as -70.65 or 70 39 W",
  .takes = kCoordinate, .unit = "degrees", .range = {-180, 180}, .hemispheres = "ew",
  .models = kModelsWithSun, .invalidates = Invalidates::kLight,
  .group = Group::kSun, .simple = true, .start = 0)
WELKIN_PARAMETER(timezone,
  .help = "The IANA zone of a time with no offset, such as Europe/Berlin",
  .takes = kZone,
  .models = kModelsWithSun, .invalidates = Invalidates::kLight,
  .group = Group::kSun)
// Below 1.65 Preetham's fit turns negative, and it was made for no more than 10.
WELKIN_PARAMETER(turbidity,
  .help = "Haze: 2 is a clear day, 4 a hazy one, 8 thick haze",
  .takes = kNumber, .range = {1, 30}, .default_value = "2",
  .models = "atmosphere preetham", .narrow = {"preetham", {2, 10}}, .displaces = "aerosol_depth",
  .group = Group::kAir, .simple = true, .logarithmic = true)
WELKIN_PARAMETER(ground_albedo,
  .help = "The share of light that the ground reflects",
  .takes = kColour, .range = {0, 1}, .words = "grass", .default_value = "0.2",
  .group = Group::kSky)
WELKIN_PARAMETER(sun_size,
  .help = "The disc's diameter from 1 AU; a larger sun gives softer shadows and the same light",
  .takes = kNumber, .unit = "degrees", .range = {0.1, 30}, .default_value = "0.533",
  .models = kModelsWithSun, .invalidates = Invalidates::kLight,
  .group = Group::kSun, .logarithmic = true)
WELKIN_PARAMETER(sun_distance,
  .help = "The distance to the sun; light falls with its square. Auto is the date's, or else 1",
  .takes = kNumber, .unit = "AU", .range = {0.1, 100}, .words = "auto", .default_value = "auto",
  .models = kModelsWithSun, .invalidates = Invalidates::kLight,
  .group = Group::kSun, .logarithmic = true, .start = 1)

WELKIN_PARAMETER(aerosol_depth,
  .help = "The haze's vertical optical depth at 550 nm; 0.1 for each step of turbidity above 1",
  .takes = kNumber, .range = {0, 3},
  .models = "atmosphere", .displaces = "turbidity",
  .group = Group::kAir, .start = 0.1)
WELKIN_PARAMETER(angstrom,
  .help = "How fast the haze's depth falls with wavelength: 0 for dust and spray, 2 for smoke",
  .takes = kNumber, .range = {-0.5, 3}, .default_value = "1.3",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(aerosol_albedo,
  .help = "The share of the light that haze scatters and does not absorb",
  .takes = kNumber, .range = {0, 1}, .default_value = "0.92",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(aerosol_asymmetry,
  .help = "The mean cosine of the haze's broad scattering lobe",
  .takes = kNumber, .range = {0, 0.95}, .default_value = "0.65",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(aureole,
  .help = "The share of the haze's scattering that makes the bright glow around the sun",
  .takes = kNumber, .range = {0, 1}, .default_value = "0.15",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(aerosol_height,
  .help = "The height over which haze thins by a factor of e",
  .takes = kNumber, .unit = "km", .range = {0.1, 10}, .default_value = "1.2",
  .models = "atmosphere",
  .group = Group::kAir, .logarithmic = true)
WELKIN_PARAMETER(stratospheric_depth,
  .help = "How much of the aerosol's depth, up to all of it, lies in the stratosphere and colours dusk; auto is 0.005 in standard air",
  .takes = kNumber, .range = {0, 0.3}, .words = "auto", .default_value = "auto",
  .models = "atmosphere",
  .group = Group::kAir, .logarithmic = true, .start = 0.005)
WELKIN_PARAMETER(air,
  .help = "The amount of air; 1 is Earth's",
  .takes = kNumber, .range = {0, 10}, .default_value = "1",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(air_height,
  .help = "The height over which air thins by a factor of e; auto is the US Standard Atmosphere",
  .takes = kNumber, .unit = "km", .range = {4, 16}, .words = "auto", .default_value = "auto",
  .models = "atmosphere",
  .group = Group::kAir, .start = 8.4)
WELKIN_PARAMETER(ozone,
  .help = "The ozone column, which makes twilight blue",
  .takes = kNumber, .unit = "DU", .range = {0, 1000}, .default_value = "300",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(water,
  .help = "Precipitable water, which absorbs in the deep red",
  .takes = kNumber, .unit = "cm", .range = {0, 10}, .default_value = "1.42",
  .models = "atmosphere",
  .group = Group::kAir)
WELKIN_PARAMETER(altitude,
  .help = "The observer's height above the ground, which lies at sea level",
  .takes = kNumber, .unit = "m", .range = {0, 100000}, .default_value = "0",
  .models = "atmosphere", .invalidates = Invalidates::kLight,
  .group = Group::kAir, .simple = true, .logarithmic = true)

WELKIN_PARAMETER(weather,
  .help = "An .epw or .wea file, which gives the site and the light at each time",
  .takes = kPath,
  .models = "all-weather", .displaces = "dni dhi dew_point",
  .group = Group::kSky, .simple = true)
WELKIN_PARAMETER(dni,
  .help = "Direct normal irradiance; auto is a clear day's",
  .takes = kNumber, .unit = "W/m2", .range = {0, 2000}, .words = "auto", .default_value = "auto",
  .models = "all-weather", .displaces = "weather",
  .group = Group::kSky, .simple = true, .slider = Range{0, 1100}, .start = 800)
WELKIN_PARAMETER(dhi,
  .help = "Diffuse horizontal irradiance; auto is a clear day's",
  .takes = kNumber, .unit = "W/m2", .range = {0, 2000}, .words = "auto", .default_value = "auto",
  .models = "all-weather", .displaces = "weather",
  .group = Group::kSky, .simple = true, .slider = Range{0, 600}, .start = 120)
WELKIN_PARAMETER(dew_point,
  .help = "Sets the water in the air, and so the lux for each watt; auto is 2 cm of water",
  .takes = kNumber, .unit = "Celsius", .range = {-90, 70}, .words = "auto", .default_value = "auto",
  .models = "all-weather", .displaces = "weather",
  .group = Group::kAir, .start = 10)

WELKIN_PARAMETER(cie_type,
  .help = "1 is the standard overcast sky, 5 uniform, 6 to 10 partly cloudy, 12 the standard clear sky",
  .takes = kWholeNumber, .range = {1, 15}, .default_value = "12",
  .models = "cie",
  .group = Group::kSky, .simple = true)
WELKIN_PARAMETER(illuminance,
  .help = "The sky's light on the ground; auto is typical of the type and the sun's height",
  .takes = kNumber, .unit = "lux", .range = {0, 1e6}, .words = "auto", .default_value = "auto",
  .models = "cie",
  .group = Group::kSky, .simple = true, .slider = Range{0, 130000}, .start = 15000)
WELKIN_PARAMETER(sun_illuminance,
  .help = "The sun's light on a surface that faces it; auto gives none for types 1 to 6 and 9",
  .takes = kNumber, .unit = "lux", .range = {0, 1e6}, .words = "auto", .default_value = "auto",
  .models = "cie",
  .group = Group::kSky, .simple = true, .slider = Range{0, 130000}, .start = 80000)

WELKIN_PARAMETER(map,
  .help = "A lat-long .exr or .hdr file, with north at its left edge",
  .takes = kPath,
  .models = "environment",
  .group = Group::kSky, .simple = true)
WELKIN_PARAMETER(shift_u,
  .help = "Added to the u at which the map is read: 0.25 puts its east in the north",
  .takes = kNumber, .unit = "widths", .range = {-1, 1}, .default_value = "0",
  .models = "environment", .invalidates = Invalidates::kNothing,
  .group = Group::kSky, .simple = true)
WELKIN_PARAMETER(shift_v,
  .help = "Added to the v at which the map is read: more raises the picture",
  .takes = kNumber, .unit = "heights", .range = {-1, 1}, .default_value = "0",
  .models = "environment",
  .group = Group::kSky)
WELKIN_PARAMETER(gain,
  .help = "The luminance of a texel of 1; auto is what the file states, or else 1",
  .takes = kColour, .unit = "cd/m2", .range = {0, 1e9}, .words = "auto", .default_value = "auto",
  .models = "environment",
  .group = Group::kSky, .simple = true, .slider = Range{0, 1e5}, .logarithmic = true, .start = 1)

WELKIN_PARAMETER(north,
  .help = "Where north lies in the scene, clockwise from +Y",
  .takes = kNumber, .unit = "degrees", .range = {-360, 360}, .default_value = "0",
  .invalidates = Invalidates::kNothing,
  .group = Group::kSky, .slider = Range{0, 360})
WELKIN_PARAMETER(exposure,
  .help = "The exposure of images; higher is darker",
  .takes = kNumber, .unit = "EV100", .range = {-30, 40}, .words = "auto", .default_value = "auto",
  .invalidates = Invalidates::kNothing,
  .group = Group::kLook, .simple = true, .slider = Range{-8, 20}, .start = 14)
WELKIN_PARAMETER(white_balance,
  .help = "The colour temperature that images show as white",
  .takes = kNumber, .unit = "K", .range = {2000, 25000}, .words = "none", .default_value = "none",
  .invalidates = Invalidates::kNothing,
  .group = Group::kLook, .logarithmic = true, .start = 6500)
WELKIN_PARAMETER(color_space,
  .help = "The primaries of EXR and HDR images",
  .takes = kChoice, .words = "rec709 rec2020 acescg", .default_value = "rec709",
  .invalidates = Invalidates::kNothing,
  .group = Group::kLook)
