#include "core/saves/replay_file.hpp"

#include <algorithm>

#include "core/content/command_json.hpp"
#include "core/saves/replay_parts.hpp"

namespace campwatch {
namespace {

void read_played_part(Recording& recording, Cursor json, const Edition& edition) {
    SpawnKeys keys(*recording.start.scenario);
    KnownTunables known;
    for (const Cursor step : json.items_of("commands", limits::replay_commands)) {
        const CursorEntry action = action_of(step, "tick");
        const Tick tick = replay_tick_from(step["tick"]);
        recording.commands.push_back(
            {.tick = tick, .command = with_edition_default(quantised(command_from(action, keys, known)), edition)});
        recording.length = std::max(recording.length, tick);
    }
    std::ranges::stable_sort(recording.commands, {}, &TimedCommand::tick);
    json.check(check_load(*recording.start.scenario, recording.commands));
    for (const Cursor digest : json.items_of("digests")) {
        const std::vector<Cursor> pair = digest.items(2, 2);
        const Tick earliest = recording.digests.empty() ? 1 : recording.digests.back().tick + 1;
        recording.digests.push_back(
            {.tick = pair[0].whole(earliest, recording.length), .value = pair[1].whole<std::uint16_t>()});
    }
}

void add_played_part(Json& json, const Recording& recording, const Edition& edition) {
    json.set("commands", json_array(recording.commands, [&](const TimedCommand& timed) {
                 Json step = Json::object({{"tick", timed.tick}});
                 add_command(step, with_todays_default(timed.command, edition), *recording.start.scenario);
                 return step;
             }));
    json.set("digests", json_array(recording.digests,
                                   [](const Digest& digest) { return Json::Array{digest.tick, digest.value}; }));
}

}  // namespace

std::string write_replay(const Replay& replay) { return json_text(replay_json(replay), Layout::Pretty); }

Result<Replay> read_replay(std::string_view text) { return read_json(text, replay_from); }

Json replay_json(const Replay& replay) {
    const Shared<Edition> edition = *find_edition(replay.recording.start.scenario->catalog->edition);
    Json json = Json::object({{"format", replay_format}, {"version", replay_version}});
    add_replay_outline(json, replay, *edition);
    add_played_part(json, replay.recording, *edition);
    if (replay.pinned) {
        add_played_part(*json.find("pinned"), *replay.pinned, *edition);
    }
    return json;
}

Replay replay_from(Cursor json) {
    json.expect_format(replay_format, replay_version);
    const Shared<Edition> edition = edition_from(json);
    Replay replay = replay_outline_from(json, *edition, {"format", "version", "commands", "digests"});
    read_played_part(replay.recording, json, *edition);
    if (replay.pinned) {
        read_played_part(*replay.pinned, json["pinned"], *edition);
    }
    return replay;
}

}  // namespace campwatch
