#include "core/formats/save_file.hpp"

#include "core/formats/replay_start.hpp"

namespace campwatch {

std::string write_save(const World& world) {
    const std::int32_t edition = world.scenario->catalog->edition;
    Json json = Json::object({{"format", save_format}, {"version", save_version}});
    json.set_unless("edition", edition, current_edition());
    add_start(json,
              {.scenario = world.scenario, .seed = world.seed, .tuning = world.tuning, .progress = progress_of(world)},
              **find_edition(edition));
    return json_text(json, Layout::Pretty);
}

Result<Start> read_save(std::string_view text) { return read_json(text, save_from); }

Start save_from(Cursor json) {
    json.expect_format(save_format, save_version);
    json.allow_keys({"format", "version", "edition", "scenario", "seed", "tuning", "progress"});
    if (!json.has("progress")) {
        json.fail("this is not a save: it has no \"progress\"");
    }
    return start_from(json, *edition_from(json));
}

}  // namespace campwatch
