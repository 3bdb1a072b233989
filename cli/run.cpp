#include "cli/console.hpp"
#include "cli/fight_summary.hpp"
#include "cli/files.hpp"
#include "cli/input_options.hpp"
#include "core/drivers/rotation.hpp"
#include "core/reports/state_json.hpp"
#include "core/saves/save_file.hpp"

namespace campwatch::cli {
namespace {

// Of the first time that each is reached.
void warn_of_limits(const World& world, std::span<const Event> events, Overruns& warned) {
    for (const Event& event : events) {
        const auto* reached = std::get_if<event::LimitReached>(&event.body);
        if (reached != nullptr && !std::exchange(warned[reached->limit], event.tick)) {
            std::string line = "at tick " + std::to_string(event.tick) + ": ";
            describe_event(line, world, event);
            warn(line);
        }
    }
}

int run_fight(const Arguments& arguments) {
    const Input input = load_input(arguments);
    const Tick end = ticks_to_play(arguments, input);
    const auto save_path = arguments.text("--save");
    if (input.type == InputType::Save) {
        allow_overwriting(arguments.operands.front());
    }
    if (save_path) {
        refuse_to_overwrite(*save_path);
    }
    const bool as_events = arguments.has("--events");
    Timeline timeline(input.replay.recording, no_history);
    FightSummary summary;
    Overruns warned;
    const Observer show = [&](const World& world, std::span<const Event> events) {
        summary.note(events);
        warn_of_limits(world, events, warned);
        for (const Event& event : as_events ? events : std::span<const Event>()) {
            print(json_text(event_json(world, event)) + "\n");
        }
        return true;
    };
    timeline.replay(0, 0, show);
    for (Events events; timeline.tick() < end && timeline.advance(events); events.clear()) {
        show(timeline.world(), events);
    }
    if (const auto difference = timeline.first_difference()) {
        warn(difference_text(*difference));
    }
    if (save_path) {
        write_file(*save_path, checked_to_open(write_save(timeline.world())));
    }
    if (!as_events) {
        print(arguments.has("--json") ? json_text(state_json(timeline.world())) + "\n"
                                      : summary.text(timeline.world()));
    }
    if (const auto fault = rotation_fault(timeline.world().drivers)) {
        throw BadInput{{.place = "the rotation stopped", .cause = message_of(*fault)}};
    }
    return 0;
}

const Registration run_registration(
    {.name = "run",
     .operands = "INPUT",
     .summary = "Play a scenario, save or replay, and print what came of it.",
     .options = input_options(
         {{"--seconds", "S", "Play this long. By default a replay or an arena plays to its end, and all else for 60."},
          {"--json", "", "Print the final state as JSON."},
          {"--events", "", "Print every event instead, as one JSON line each."},
          {"--save", "FILE", "Also write the world at the end as a save."}}),
     .run = run_fight});

}  // namespace
}  // namespace campwatch::cli
