#include <algorithm>

#include "core/content/scenario_file.hpp"
#include "core/content/tuning_file.hpp"
#include "core/imports/import_merge.hpp"
#include "core/imports/import_team.hpp"
#include "core/saves/input.hpp"
#include "web/bridge.hpp"
#include "web/downloads.hpp"
#include "web/saves.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

// Telling what a piece of text is, and opening it.
namespace campwatch::web {
namespace {

Result<void> open_scenario(App& app, const Shared<Scenario>& scenario) {
    const bool embedded = app.view.screen.embedded;
    if (scenario->persistent && !embedded) {
        return open_saved_world(app, scenario);
    }
    open_start(app, start_of(scenario));
    if (!embedded) {
        forget_last_world();
    }
    return {};
}

// The open scenario starts again, carrying what the file adds to it.
Result<void> extend_scenario(App& app, const Result<std::string>& extended, std::string_view what) {
    return extended.and_then(read_scenario).transform([&](const Shared<Scenario>& scenario) {
        open_start(app, {.scenario = scenario, .seed = world_of(app.fight).seed, .tuning = world_of(app.fight).tuning});
        notify("The scenario starts again with " + std::string(what) + ".");
    });
}

Result<void> add_to_scenario(App& app, std::string_view text, std::string_view file_name) {
    const std::string open = write_scenario(scenario_of(app.fight));
    if (declared_format(text) == "campwatch-kit") {
        return extend_scenario(app, with_kit(open, text), "this kit");
    }
    if (is_catalog(text)) {
        return extend_scenario(app, with_catalog(open, text), "this catalog's kinds");
    }
    return extend_scenario(app, with_slice(open, text, file_name), "these puzzles");
}

Result<void> apply_tuning(Fight& fight, std::string_view text) {
    return read_tuning(*scenario_of(fight).catalog, text).transform([&](const Tuning& tuning) {
        for (const Setting& setting : tuning) {
            submit(fight, command::Tune{setting.key, setting.value});
        }
        notify("Constants set from the tuning file: " + std::to_string(tuning.size()) + ".");
    });
}

Result<void> open_any_fight(App& app, std::string_view text) {
    return open_input(text).and_then([&](Input&& input) -> Result<void> {
        const Start start = input.replay.recording.start;
        switch (input.type) {
            case InputType::Builtin:
            case InputType::Scenario:
                return open_scenario(app, start.scenario);
            case InputType::Save:
                import_save(app, start);
                break;
            case InputType::Link:
            case InputType::ReplayFile:
                open_replay(app, std::move(input.replay));
                app.fight.from_link = true;
                break;
        }
        return {};
    });
}

Result<void> open_any_text(App& app, std::string_view text, std::string_view file_name) {
    const std::string format = declared_format(text);
    Result<void> result;
    if (format == tuning_format) {
        result = apply_tuning(app.fight, text);
    } else if (format == "campwatch-kit" || is_catalog(text) || is_slice(text)) {
        result = with_tools([&] { return add_to_scenario(app, text, file_name); });
    } else if (!format.starts_with("campwatch-") && team_format_of(text)) {
        result = need_module(Module::Tools).transform([&] {
            app.panels.team_text = panels::TeamText{.name = std::string(file_name), .text = std::string(text)};
        });
    } else {
        result = open_any_fight(app, text);
    }
    if (!result && !file_name.empty()) {
        return failure(std::string(file_name), message_of(result.error()));
    }
    return result;
}

}  // namespace

Result<void> open_fight(App& app, std::string_view text) {
    return with_extras([&] { return open_any_fight(app, text); });
}

void open_built_in(App& app, std::string_view name) {
    when_downloaded([&app, name = std::string(name)] { return open_fight(app, name); });
}

Result<void> open_text(App& app, std::string_view text, std::string_view file_name) {
    return with_extras([&] { return open_any_text(app, text, file_name); });
}

void show_share_box() { call_shell("shareFight"); }

void ask_for_link(App& app) {
    shell::ask_text({.title = "Open a link or text",
                     .hint = "Paste a Campwatch link from any host, a scenario, a gcsim config or a GOOD export.",
                     .confirm = "Open",
                     .multiline = true},
                    [&app](std::string_view text) { return open_text(app, text); });
}

void ask_for_file(App& app) {
    shell::pick_file(".json,.txt", [&app](std::string_view text) { return open_text(app, text); });
}

}  // namespace campwatch::web
