#include "widgets/files.hpp"

#include <format>

#include "document/sources.hpp"
#include "text/text.hpp"
#include "tracer/flags.hpp"
#include "welkin/files.h"

namespace welkin::viewer {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return text::lower(path.extension().string()); }

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// Any host's bundle has one of these.
bool holds_a_bundle(const fs::path& folder) {
  std::error_code ignored;
  return std::ranges::any_of(fs::directory_iterator(folder, ignored),
                             [](const auto& entry) { return entry.path().stem() == "sky"; });
}

void choice_row(const char* label, size_t& chosen, const std::vector<std::string>& choices) {
  row_label(label, "");
  if (!ImGui::BeginCombo(std::format("##{}", label).c_str(), choices[chosen].c_str())) return;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (ImGui::Selectable(choices[i].c_str(), i == chosen)) chosen = i;
  }
  ImGui::EndCombo();
}

void switch_row(const char* label, bool& on, const char* meaning) {
  row_label(label, "");
  ImGui::Checkbox(meaning, &on);
}

}  // namespace

std::string Files::stem() const {
  return document_.path().empty() ? "sky" : fs::path(document_.path()).replace_extension().string();
}

void Files::unless_unsaved(const std::function<void()>& go_on) {
  document_.unsaved() ? dialog_.ask("The sky has changes that are not saved.", "Discard them", go_on)
                      : go_on();
}

void Files::unless_present(const fs::path& path, bool present, const std::function<void()>& go_on) {
  present ? dialog_.ask(std::format("{} is there already.", path.string()), "Replace it", go_on) : go_on();
}

Params Files::inputs() const {
  Params params = document_.params();
  tracer::add_inputs(params, *picture_.subject.scene);
  return params;
}

bool Files::complains_of_input(const fs::path& path) {
  const bool is_input = welkin_check_not_input(inputs().handle(), path.c_str()) != WELKIN_OK;
  if (is_input) document_.complain(welkin_last_error());
  return is_input;
}

void Files::open_sky(const std::string& name, const fs::path& source) {
  job_.start("Reading " + source.filename().string(), [=, this] {
    Params params;
    const char* told = nullptr;
    check(welkin_params_open(params.handle(), name.c_str()));
    check(welkin_params_read_files(params.handle(), &told));
    const std::string warning = told;
    params = with_a_recorded_time(params);
    return [=, this, light = Light(params)] {
      if (!document_.change(params, &light)) return;
      document_.mark_saved(source);
      document_.complain(warning);
      picture_.face_the_sun();
    };
  });
}

void Files::open_built_in(const std::string& name) {
  unless_unsaved([=, this] { open_sky("builtin:" + name, name); });
}

void Files::open_model(const std::string& path, bool y_up) {
  job_.start("Reading " + fs::path(path).filename().string(), [=, this] {
    return [=, this,
            scene = std::make_shared<const tracer::Scene>(path.empty() ? tracer::built_in_scene()
                                                                       : tracer::load_obj(path, y_up))] {
      picture_.set_scene(scene);
      picture_.view = View::kScene;
      if (path != model_path) picture_.subject.shot.metres_per_unit = 1;
      model_path = path;
      model_y_up = y_up;
      document_.tell(
          path.empty() ? "" : std::format("{} has {} triangles.", scene->name, scene->triangles.size()));
      if (!scene->warning.empty()) document_.complain(std::format("{}: {}", scene->name, scene->warning));
    };
  });
}

void Files::open(const std::string& path) {
  if (extension_of(path) == ".obj") return open_model(path, model_y_up);
  unless_unsaved([=, this] { open_sky(path, path); });
}

void Files::choose_to_open(const std::string& extensions) {
  dialog_.choose_file({"Open a preset, a weather file, a map or a model",
                       "Open",
                       "",
                       extensions,
                       {},
                       [this](const fs::path& path) { open(path.string()); }});
}

void Files::choose_source(const std::string& title, const std::string& extensions, Take take) {
  const auto accept = [=, this](const fs::path& path) {
    job_.start("Reading " + path.filename().string(), [=, this, params = document_.params()]() mutable {
      const std::string warning = take(params, path.string());
      return [=, this, light = Light(params)] {
        if (!document_.change(params, &light)) return;
        document_.complain(warning);
        picture_.face_the_sun();
      };
    });
  };
  dialog_.choose_file({title, "Open", "", extensions, {}, accept});
}

void Files::choose_weather() {
  choose_source("Take the site and the light from a weather file", ".epw .wea", take_weather);
}

void Files::choose_map() { choose_source("Take an image as the map", ".exr .hdr", take_map); }

void Files::choose_to_save() {
  dialog_.choose_file({"Save the preset", "Save", stem() + ".json", ".json", {}, [this](fs::path path) {
                         if (extension_of(path) != ".json") path += ".json";
                         unless_present(path, is_there(path), [=, this] {
                           if (welkin_params_save(document_.params().handle(), path.c_str()) != WELKIN_OK)
                             return document_.complain(welkin_last_error());
                           document_.mark_saved(path);
                           document_.tell("Saved " + path.string());
                         });
                       }});
}

void Files::choose_to_export() {
  std::vector<std::string> hosts;
  while (const char* host = welkin_export_host(hosts.size())) hosts.emplace_back(host);
  const auto turns = [=, this] { return hosts[host_] != "blender" && hosts[host_] != "radiance"; };
  const auto options = [=, this] {
    choice_row("Host", host_, hosts);
    if (turns()) switch_row("Axes", y_up_, "Y is up, not Z");
    if (hosts[host_] != "radiance") switch_row("Units", absolute_, "cd/m² and lux, not this exposure");
  };
  dialog_.choose_file({"Export the sky and a sun lamp into a folder", "Export", stem() + "-light", "",
                       options, [=, this](const fs::path& path) {
                         const welkin_export_options chosen{
                             welkin_export_host(host_), 0, y_up_ && turns(), absolute_, Job::report, &job_};
                         unless_present(path, holds_a_bundle(path), [=, this] {
                           job_.start("Exporting to " + path.string(), [=, this, light = document_.light()] {
                             check(welkin_export(light.handle(), nullptr, &chosen, path.c_str()));
                             return [=, this] { document_.tell("Exported to " + path.string()); };
                           });
                         });
                       }});
}

void Files::choose_to_bake() {
  const bool taken = welkin_check_not_input(inputs().handle(), (stem() + ".exr").c_str()) != WELKIN_OK;
  const std::string proposed = stem() + (taken ? "-baked.exr" : ".exr");
  const auto options = [this] {
    choice_row("Projection", projection_, {"latlong", "equal-area", "cube", "fisheye"});
    choice_row("Width", width_, {"512", "1024", "2048", "4096", "8192", "16384"});
    switch_row("Sun", with_sun_, "With its disc");
    switch_row("Units", absolute_, "cd/m², not this exposure");
  };
  dialog_.choose_file({"Bake the sky into an .exr, .hdr or .png image", "Bake", proposed, ".exr .hdr .png",
                       options, [this](fs::path path) {
                         if (!path.has_extension()) path += ".exr";
                         if (complains_of_input(path)) return;
                         const welkin_view view{static_cast<int>(projection_),
                                                512 << width_,
                                                0,
                                                with_sun_ ? WELKIN_SUN_AND_SKY : WELKIN_SKY,
                                                absolute_ && extension_of(path) != ".png",
                                                0,
                                                0,
                                                0,
                                                0};
                         unless_present(path, is_there(path), [=, this] {
                           job_.start("Baking " + path.string(), [=, this, light = document_.light()] {
                             const welkin_bake_options chosen{view, 0, Job::report, &job_};
                             check(welkin_bake(light.handle(), nullptr, &chosen, path.c_str()));
                             return [=, this] { document_.tell("Baked " + path.string()); };
                           });
                         });
                       }});
}

void Files::run(const Events& events) {
  dialog_.run(events, job_);
  try {
    job_.collect();
  } catch (const std::exception& error) {
    document_.complain(error.what());
  }
}

}  // namespace welkin::viewer
