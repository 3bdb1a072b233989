// What the JavaScript package calls, through js/engine.js. It shares the WebAssembly of the program for Node, which
// saves a long link, and never runs `main`. Nothing here may read a file or print.
#ifdef __EMSCRIPTEN__

#include <emscripten.h>
#include <malloc.h>

#include <algorithm>
#include <map>
#include <new>

#include "cli/fight_summary.hpp"
#include "core/calls/fight_calls.hpp"
#include "core/calls/inquiry.hpp"
#include "core/reports/state_json.hpp"

namespace campwatch::cli {
namespace {

struct OpenFight {
    Timeline timeline;
    EntityId selection;  // this and the pinned run only pass from one link to the next
    std::optional<Recording> pinned;
    ListenedTypes listened;
    bool has_warned = false;
};

struct Package {
    std::map<std::uint32_t, OpenFight> fights;
    std::uint32_t last_fight = 0;
    std::string reply;
};

Package& package() {
    static Package only;
    return only;
}

// JSON that is valid until the next reply.
const char* package_reply(const auto& work) {
    // Swapped, since assigning would keep the room of the largest reply so far.
    std::string().swap(package().reply);
    try {
        package().reply = json_text(reply_json(guarded([&]() -> Json { return work(); })));
        return package().reply.c_str();
    } catch (const std::bad_alloc&) {
        return R"({"error": "out of memory; close the fights that are no longer needed, or ask for less"})";
    }
}

OpenFight& fight_numbered(std::uint32_t number) {
    const auto found = package().fights.find(number);
    if (found == package().fights.end()) {
        throw BadInput{{.cause = "this fight has been closed"}};
    }
    return found->second;
}

// The reply of a call that plays or changes a fight. `change` adds to the events that have listeners.
const char* news_of(std::uint32_t number, const auto& change) {
    return package_reply([&] {
        OpenFight& fight = fight_numbered(number);
        Json news = Json::object();
        change(fight, news.set("heard", Json::array()));
        const std::optional<Difference> difference = fight.timeline.first_difference();
        if (difference && !std::exchange(fight.has_warned, true)) {
            news.set("warning", difference_text(*difference));
        }
        return news;
    });
}

void record_command(OpenFight& fight, const Command& command, Json& heard) {
    Events events;
    or_throw(fight.timeline.record(command, events));
    add_heard(heard, fight.listened, fight.timeline.world(), events);
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE const char* package_open(const char* text, const char* options) {
    return package_reply([&] {
        Replay replay = or_throw(read_json(options, [text](Cursor json) {
            json.allow_keys({"seed", "set", "edition"});
            return input_from(text, json, edition_option_from(json)).replay;
        }));
        OpenFight fight{Timeline(std::move(replay.recording)), replay.selection, std::move(replay.pinned)};
        fight.timeline.seek(replay.open_at);
        package().fights.emplace(++package().last_fight, std::move(fight));
        return package().last_fight;
    });
}

EMSCRIPTEN_KEEPALIVE const char* package_close(std::uint32_t number) {
    return package_reply([&] { return package().fights.erase(number); });
}

EMSCRIPTEN_KEEPALIVE const char* package_step(std::uint32_t number, double ticks) {
    return news_of(number, [ticks](OpenFight& fight, Json& heard) {
        Timeline& timeline = fight.timeline;
        const Tick count = or_throw(checked_ticks(ticks, -limits::replay_ticks));
        const Tick goal = or_throw(checked_ticks(std::max(timeline.tick() + count, 0), 0));
        for (Events events; timeline.tick() < goal && timeline.advance(events); events.clear()) {
            add_heard(heard, fight.listened, timeline.world(), events);
        }
        timeline.seek(goal);
    });
}

EMSCRIPTEN_KEEPALIVE const char* package_seek(std::uint32_t number, double tick) {
    return news_of(
        number, [tick](OpenFight& fight, Json& /*heard*/) { fight.timeline.seek(or_throw(checked_ticks(tick, 0))); });
}

EMSCRIPTEN_KEEPALIVE const char* package_command(std::uint32_t number, const char* text) {
    return news_of(number, [text](OpenFight& fight, Json& heard) {
        record_command(fight, or_throw(read_lone_command(*fight.timeline.world().scenario, text)), heard);
    });
}

EMSCRIPTEN_KEEPALIVE const char* package_set(std::uint32_t number, const char* key, double value, bool reset) {
    return news_of(number, [&](OpenFight& fight, Json& heard) {
        record_command(fight, command::Tune{key, reset ? std::nullopt : std::optional(value)}, heard);
    });
}

EMSCRIPTEN_KEEPALIVE const char* package_listen(std::uint32_t number, const char* type, bool listens) {
    return news_of(number,
                   [&](OpenFight& fight, Json& /*heard*/) { or_throw(set_listening(fight.listened, type, listens)); });
}

EMSCRIPTEN_KEEPALIVE const char* package_events(std::uint32_t number, double tick) {
    return package_reply([&] { return or_throw(events_since(fight_numbered(number).timeline, tick)); });
}

EMSCRIPTEN_KEEPALIVE const char* package_state(std::uint32_t number) {
    return package_reply([&] { return state_json(fight_numbered(number).timeline.world()); });
}

EMSCRIPTEN_KEEPALIVE const char* package_link(std::uint32_t number, const char* base) {
    return package_reply([&] {
        const OpenFight& fight = fight_numbered(number);
        return write_link({.recording = fight.timeline.recording(),
                           .open_at = fight.timeline.tick(),
                           .selection = fight.selection,
                           .pinned = fight.pinned,
                           .paused = true},
                          base);
    });
}

EMSCRIPTEN_KEEPALIVE const char* package_plan(const char* method, const char* input, const char* options,
                                              std::size_t jobs) {
    return package_reply([&] { return or_throw(inquiry_plan({method, input, options}, jobs)); });
}

EMSCRIPTEN_KEEPALIVE const char* package_run_job(const char* request) {
    return package_reply([&] { return answer_request(request); });
}

EMSCRIPTEN_KEEPALIVE const char* package_report(const char* method, const char* input, const char* options,
                                                const char* answers) {
    return package_reply([&] { return or_throw(inquiry_report({method, input, options}, answers)); });
}

EMSCRIPTEN_KEEPALIVE const char* package_stats() {
    return package_reply(
        [] { return Json::object({{"fights", package().fights.size()}, {"memory_bytes", mallinfo().uordblks}}); });
}

}  // extern "C"

}  // namespace campwatch::cli

#endif
