#include "web/saves.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/content/builtin.hpp"
#include "core/content/command_json.hpp"
#include "core/drivers/rotation.hpp"
#include "core/saves/save_file.hpp"
#include "web/bridge.hpp"
#include "web/downloads.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

namespace campwatch::web {
namespace {

constexpr std::string_view last_world = "last-world";
constexpr std::string_view save_prefix = "save.";
constexpr std::string_view divergence_notice =
    "You have gone back on what was saved. Your save is left as it is, and what you do now is not saved.";
// A paused or hidden page falls behind the browser's clock. It is set right when the gap is this wide.
constexpr std::int64_t most_lag_seconds = 60;

Clock browser_clock() {
    const Json now = call_shell("clock");
    return {.unix_seconds = static_cast<std::int64_t>(*now.find("seconds")->as<double>()),
            .utc_offset_seconds = static_cast<std::int32_t>(*now.find("offset")->as<double>())};
}

// A person's own scenario is keyed by a hash of its text, so that one they have edited starts afresh.
std::string own_key(const Scenario& scenario) {
    if (const std::string name = built_in_name(scenario); !name.empty()) {
        return std::string(save_prefix) + name;
    }
    std::uint64_t digest = 0;
    for (const char byte : scenario.source) {
        digest = (digest * 1'000'003U) + static_cast<unsigned char>(byte);
    }
    return std::string(save_prefix) + std::to_string(digest);
}

// A save holds its scenario in the shortest form, whose own key may not be the one that the save is kept under.
std::string key_for(const Scenario& scenario) {
    const std::string own = own_key(scenario);
    const std::string kept_as = shell::preference(own + ".kept-as");
    return kept_as.empty() ? own : kept_as;
}

shell::Choice export_choice(std::string text) {
    return {"Export it", [text = std::move(text)] { shell::download("campwatch-save.json", text); }};
}

std::string driver_key(const std::string& key) { return key + ".driver"; }

void store_driver(const std::string& key, const World& world) {
    const Json steps = json_array(driver_commands(world), [&world](const Command& command) {
        Json step = Json::object();
        add_command(step, command, *world.scenario);
        return step;
    });
    shell::set_preference(driver_key(key), json_text(steps));
}

std::vector<TimedCommand> stored_driver(const std::string& key, const Scenario& scenario) {
    const auto read = [&scenario](Cursor json) {
        SpawnKeys keys(scenario);
        std::vector<TimedCommand> commands;
        for (const Cursor step : json.items()) {
            commands.push_back({.command = command_from(action_of(step, "tick"), keys)});
        }
        return commands;
    };
    return read_json(shell::preference(driver_key(key)), read).value_or(std::vector<TimedCommand>());
}

// Opens the recording at the browser's time as the world kept under `key`.
void enter_world(App& app, const std::string& key, Recording recording, std::int64_t seconds_ahead) {
    const Clock now = browser_clock();
    if (std::optional<Progress>& progress = recording.start.progress) {
        // Respawns are decided when the camps spawn, so the clock is moved on before that.
        seconds_ahead = std::max(seconds_ahead, progress->clock.unix_seconds - now.unix_seconds);
        progress->clock = {now.unix_seconds + seconds_ahead, now.utc_offset_seconds};
    }
    recording.commands.push_back(
        {.command = command::SetClock{now.unix_seconds + seconds_ahead, now.utc_offset_seconds}});
    open_replay(app, {.recording = recording});
    if (key != key_for(*recording.start.scenario)) {
        shell::set_preference(own_key(*recording.start.scenario) + ".kept-as", key);
    }
    app.fight.saving = {.key = key,
                        .active = true,
                        .stored = stored_text(key),
                        .seconds_ahead = seconds_ahead,
                        .saved_from = std::move(recording)};
    shell::set_preference(last_world, key);
    call_shell("claimSave", {key});
}

// Whether playing `later` passes through the end of `earlier`.
bool continues(Recording later, Recording earlier) {
    const std::size_t count = earlier.commands.size();
    if (later.length < earlier.length || later.commands.size() < count ||
        (later.commands.size() > count && later.commands[count].tick < earlier.length)) {
        return false;
    }
    later.commands.resize(count);
    // Starts and commands are compared as a link writes them.
    const auto text = [](Recording& recording) {
        return write_link(
            {.recording = {.start = std::move(recording.start), .commands = std::move(recording.commands)}});
    };
    return text(later) == text(earlier);
}

void check_divergence(Fight& fight) {
    Saving& saving = fight.saving;
    if (std::exchange(saving.revision, fight.timeline.revision()) == fight.timeline.revision()) {
        return;
    }
    const bool was_diverged = std::exchange(saving.diverged, !continues(fight.timeline.recording(), saving.saved_from));
    if (!saving.diverged) {
        call_shell("withdraw", {divergence_notice});
    } else if (!was_diverged) {
        shell::offer(divergence_notice, {{"Save this instead", [&fight] { save_diverged_world(fight); }}});
    }
}

std::int64_t stored_seconds_ahead(const std::string& key) {
    return std::atoll(shell::preference(key + ".ahead").c_str());
}

Result<void> open_world_at(App& app, const std::string& key, const Shared<Scenario>& scenario) {
    save_world(app.fight);
    const std::string text = stored_text(key);
    Result<Start> saved = start_of(scenario);
    Recording recording;
    const Result<void> complete = without_misses([&] {
        saved = text.empty() ? saved : read_save(text);
        recording.start = saved.value_or(start_of(scenario));
        if (recording.start.progress) {
            recording.commands = stored_driver(key, *recording.start.scenario);
        }
    });
    if (!complete) {
        return complete;
    }
    enter_world(app, key, std::move(recording), text.empty() ? 0 : stored_seconds_ahead(key));
    if (!saved) {
        app.fight.saving.active = false;
        shell::offer("Your save could not be read (" + message_of(saved.error()) +
                         "). It is left as it is, and nothing is saved over it.",
                     {export_choice(text), {"Start afresh", [&app] { start_afresh(app); }}});
    }
    return {};
}

void store_world(Fight& fight) {
    Saving& saving = fight.saving;
    check_divergence(fight);
    if (saving.diverged) {
        return;
    }
    const World latest = fight.timeline.world_at(fight.timeline.length());
    std::string text = write_save(latest);
    if (const std::string present = stored_text(saving.key); !present.empty() && present != saving.stored) {
        yield_to_other_tab(fight);
        return;
    }
    const Json refusal = text == saving.stored ? Json() : call_shell("writeStore", {saving.key, text});
    if (refusal.is_null()) {
        saving.stored = std::move(text);
        saving.saved_from = fight.timeline.recording();
        store_driver(saving.key, latest);
        const std::int64_t lead = clock_of(latest).unix_seconds - browser_clock().unix_seconds;
        saving.seconds_ahead = std::max(saving.seconds_ahead, lead);
        shell::set_preference(saving.key + ".ahead", std::to_string(saving.seconds_ahead));
    } else if (!saving.failing) {
        shell::offer("This world is not being saved: the browser's storage is " + *refusal.as<std::string>() +
                         ". It plays on, and can be kept as a file.",
                     {{"Export it", [&fight] { export_save(fight); }}});
    }
    saving.failing = !refusal.is_null();
}

}  // namespace

bool is_saving(const Fight& fight) { return !fight.saving.key.empty(); }

Result<void> open_saved_world(App& app, const Shared<Scenario>& scenario) {
    std::string key;
    return without_misses([&] { key = key_for(*scenario); }).and_then([&] {
        return open_world_at(app, key, scenario);
    });
}

bool resume_saved_world(App& app) {
    const std::string key = shell::preference(last_world);
    const auto resume = [&] {
        Result<Shared<Scenario>> scenario = builtin_scenario(key.substr(save_prefix.size()));
        if (!scenario) {
            scenario = read_save(stored_text(key)).transform([](const Start& start) { return start.scenario; });
        }
        return scenario && open_world_at(app, key, *scenario);
    };
    return key.starts_with(save_prefix) && with_extras(resume).value_or(false);
}

void import_save(App& app, const Start& start) {
    const auto adopt = [&app, start] {
        enter_world(app, key_for(*start.scenario), {.start = start}, 0);
        save_world(app.fight);
    };
    if (!start.scenario->persistent || app.view.screen.embedded) {
        open_start(app, start);
    } else if (stored_text(key_for(*start.scenario)).empty()) {
        adopt();
    } else {
        shell::confirm("Replace your saved world with this one? Export yours first if you want to keep it.", "Replace",
                       adopt);
    }
}

void save_world(Fight& fight) {
    if (fight.saving.active) {
        if_extras([&fight] { store_world(fight); });
    }
}

void save_diverged_world(Fight& fight) {
    if (std::exchange(fight.saving.diverged, false)) {
        call_shell("withdraw", {divergence_notice});
        fight.saving.saved_from = fight.timeline.recording();
        save_world(fight);
    }
}

std::vector<Command> driver_commands(const World& world) {
    std::vector<Command> commands;
    if (const std::string_view rotation = rotation_text(world.drivers); rotation != world.scenario->rotation) {
        commands.emplace_back(command::SetRotation{std::string(rotation)});
    }
    if (!commands.empty() || world.drivers.driver != world.scenario->driver) {
        commands.emplace_back(command::SetDriver{world.drivers.driver});
    }
    if (world.party && world.party->ghost) {
        commands.emplace_back(command::SetGhost{true});
    }
    return commands;
}

std::string leave_saved_world(Fight& fight) {
    if (!is_saving(fight)) {
        return {};
    }
    const bool lost = (!fight.saving.active || fight.saving.failing) && fight.timeline.length() > 0;
    fight.saving = {};
    call_shell("claimSave", {Json()});
    return lost ? write_save(fight.timeline.world_at(fight.timeline.length())) : "";
}

void offer_unsaved_world(const std::string& save) {
    shell::offer("The world that you left was not kept in this browser.", {export_choice(save)});
}

void forget_last_world() { shell::set_preference(last_world, ""); }

void sync_clock(Fight& fight) {
    if (!is_saving(fight) || !fight.playing || fight.timeline.tick() < fight.timeline.length()) {
        return;
    }
    const Clock now = browser_clock();
    const Clock shown = clock_of(world_of(fight));
    const std::int64_t due = now.unix_seconds + fight.saving.seconds_ahead;
    if (due - shown.unix_seconds > most_lag_seconds || now.utc_offset_seconds != shown.utc_offset_seconds) {
        // Not through `submit`: this is nobody's edit, and makes no undo step.
        const command::SetClock set{std::max(due, shown.unix_seconds), now.utc_offset_seconds};
        (void)fight.timeline.record(set, fight.recent);
    }
}

void yield_to_other_tab(Fight& fight) {
    if (std::exchange(fight.saving.active, false)) {
        call_shell("claimSave", {Json()});
        shell::offer("This world is open in another tab, which keeps its save. What you do here is not saved.",
                     {{"Export this one", [&fight] { export_save(fight); }}});
    }
}

void export_save(Fight& fight) { shell::download("campwatch-save.json", write_save(world_of(fight))); }

void start_afresh(App& app) {
    const Shared<Scenario> scenario = world_of(app.fight).scenario;
    if (!is_saving(app.fight)) {
        notify("This fight is not your saved world, so there is nothing to give up.");
        return;
    }
    shell::confirm("Start afresh? This world's defeats, bag, teams, levels and tuning will be lost.", "Start afresh",
                   [&app, scenario] {
                       enter_world(app, key_for(*scenario), {.start = start_of(scenario)}, 0);
                       save_world(app.fight);
                   });
}

}  // namespace campwatch::web
