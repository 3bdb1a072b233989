// Times one piece of work and prints its figures as JSON. `run.mjs` turns them into the table.
#include <cstdio>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string>

#include "bench/measure.hpp"
#include "bench/scenes.hpp"
#include "core/compare/ladder.hpp"
#include "core/content/builtin.hpp"
#include "core/replay/timeline.hpp"
#include "core/reports/eval.hpp"
#include "core/reports/eval_config.hpp"
#include "core/reports/eval_fights.hpp"

namespace campwatch::bench {
namespace {

constexpr int rounds = 9;
// An engine compiles WebAssembly well only once it is hot, on threads whose CPU time would be counted.
constexpr int warming_fights = 500;
constexpr std::uint32_t usual_obstacles = 200;

struct Figure {
    const char* name = "";
    double value = 0.0;
};

void print(std::initializer_list<Figure> figures) {
    const char* separator = "{";
    for (const Figure& figure : figures) {
        std::printf("%s\"%s\": %.9g", std::exchange(separator, ", "), figure.name, figure.value);
    }
    std::puts("}");
}

// Two pieces of work are timed turn about, so that a busy machine slows both alike. Gives the round of median ratio.
template <class First, class Second>
std::pair<double, double> time_in_turns(int first_calls, const First& first, int second_calls, const Second& second) {
    std::vector<std::pair<double, double>> times(rounds);
    for (auto& [first_ms, second_ms] : times) {
        first_ms = time_each(first_calls, first);
        second_ms = time_each(second_calls, second);
    }
    std::ranges::sort(times, {}, [](const auto& round) { return round.first / round.second; });
    return times[rounds / 2];
}

auto ticker(World& world, Events& events) {
    return [&world, &events] {
        events.clear();
        advance(world, events);
    };
}

std::string text_of(const std::string& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

void play_until(World& world, Tick end) {
    Events events;
    const auto tick = ticker(world, events);
    while (world.tick < end) {
        tick();
    }
}

// From the question's text to the fight's end. Gives the damage dealt.
double play_fight(const std::string& text) {
    const Json question = parse_json(text).value();
    auto [world, duration] = rotation_fight_from(Cursor(question));
    play_until(world, duration);
    return world.totals.damage_dealt;
}

void play_config(Cursor config, int runs) {
    const Json question = Json::object({{"config", config.json()}, {"runs", runs}});
    answer_config(Cursor(question));
}

// A team in a chamber of floor 12, and on a training target. Nobody falls, so that both fights last.
std::pair<Start, Start> chamber_and_training() {
    const Matchup matchup{.camps = start_of(builtin_scenario("abyss-113-12-1").value()),
                          .teams = {on_training_targets(start_of(builtin_scenario("vaporize").value())).value()}};
    const Ladder ladder = ladders_of(matchup).value().front();
    std::pair starts(ladder.rungs.back().start, ladder.rungs.front().start);
    set_value(starts.first.tuning, "party.falls", 0.0);
    set_value(starts.second.tuning, "party.falls", 0.0);
    return starts;
}

void play_for(const Start& start, Tick seconds) {
    World world = make_world(start);
    play_until(world, seconds * ticks_per_second);
}

// Does a piece of work so many times, untimed. One time more, under callgrind, gives its count of instructions.
bool repeat(const std::string& work, const std::string& text, int times) {
    if (work == "configs") {
        const Json configs = parse_json(text).value();
        std::ranges::for_each(Cursor(configs).items(), [times](Cursor config) { play_config(config, times); });
    } else if (work == "fight" || work == "answer") {
        time_each(times, [&] { work == "fight" ? (void)play_fight(text) : (void)eval_line(text); });
    } else if (work == "chamber" || work == "training") {
        const std::pair<Start, Start> starts = chamber_and_training();
        time_each(times, [&] { play_for(work == "chamber" ? starts.first : starts.second, 60); });
    } else {
        return false;
    }
    return true;
}

void time_fight(const std::string& text) {
    double damage = 0.0;
    const auto fight = [&] { damage = play_fight(text); };
    time_each(warming_fights, fight);
    std::vector<double> samples(99);
    std::ranges::generate(samples, [&fight] { return time_each(10, fight); });
    print({{"ms", median(samples)}, {"damage", damage}});
}

void time_answer(const std::string& question) {
    std::string answer = eval_line(question);
    std::vector<double> samples(19);
    std::ranges::generate(samples, [&] { return time_each(10, [&] { answer = eval_line(question); }); });
    print({{"ms", median(samples)}, {"bytes", static_cast<double>(answer.size())}});
}

// Of a JSON list of configs. Reading one is left out, as it is for gcsim, by taking one run from several.
void time_configs(const std::string& text) {
    constexpr int more_runs = 4;
    const Json configs = parse_json(text).value();
    double total = 0.0;
    for (const Cursor config : Cursor(configs).items()) {
        const auto time_runs = [config](int runs) { return time_each(1, [&] { play_config(config, runs); }); };
        time_runs(1);
        total += (time_runs(1 + more_runs) - time_runs(1)) / more_runs;
    }
    print({{"ms", total / static_cast<double>(Cursor(configs).items().size())}});
}

void time_chamber() {
    const std::pair<Start, Start> starts = chamber_and_training();
    const auto chamber = [&starts] { play_for(starts.first, 60); };
    const auto training = [&starts] { play_for(starts.second, 60); };
    time_each(warming_fights, [&] {
        chamber();
        training();
    });
    const auto [real_ms, dummy_ms] = time_in_turns(10, chamber, 10, training);
    print({{"ms", real_ms}, {"baseline_ms", dummy_ms}});
}

void time_more_obstacles() {
    World many = engaged_crowd(10'000, 10 * usual_obstacles);
    World few = engaged_crowd(10'000, usual_obstacles);
    Events events;
    const auto [many_ms, few_ms] = time_in_turns(10, ticker(many, events), 10, ticker(few, events));
    print({{"ms", many_ms}, {"baseline_ms", few_ms}});
}

void time_against_copy(World world, int ticks) {
    constexpr std::size_t bytes_an_enemy = 256;
    std::vector<char> from(bytes_an_enemy * enemy_count(world.enemies), 1);
    std::vector<char> to(from.size());
    // Called through a pointer so that the compiler cannot drop a copy that nobody reads.
    void* (*volatile copy)(void*, const void*, std::size_t) = std::memcpy;
    Events events;
    const auto [tick_ms, copy_ms] =
        time_in_turns(ticks, ticker(world, events), 200, [&] { copy(to.data(), from.data(), from.size()); });
    const std::vector<Mind>& minds = world.enemies.minds;
    print({{"ms", tick_ms},
           {"baseline_ms", copy_ms},
           {"engaged", static_cast<double>(std::ranges::count_if(minds, is_engaged, &Mind::state))},
           {"with_auras", static_cast<double>(std::ranges::count_if(
                              minds, [](const Mind& mind) { return mind.aura_slot != no_slot; }))}});
}

void time_scaling() {
    builtin_catalog();
    const auto heap = [] { return static_cast<double>(heap_bytes_in_use()); };
    const double empty = heap();
    World small = engaged_crowd(10'000, usual_obstacles);
    const double with_small = heap();
    World large = engaged_crowd(100'000, usual_obstacles);
    const double with_both = heap();
    Events events;
    const auto [large_ms, small_ms] = time_in_turns(4, ticker(large, events), 4, ticker(small, events));
    print({{"ms", large_ms},
           {"baseline_ms", small_ms},
           {"bytes", with_both - with_small},
           {"baseline_bytes", with_small - empty}});
}

void time_out_of_reach() {
    World crowded = idle_crowd(1000, 100'000);
    World alone = idle_crowd(1000);
    Events events;
    const auto [crowded_ms, alone_ms] = time_in_turns(3000, ticker(crowded, events), 3000, ticker(alone, events));
    print({{"ms", crowded_ms}, {"baseline_ms", alone_ms}});
}

// The slowest of seeks to the tick before each whole second, which is as far from a keyframe as one can be.
void time_seeking() {
    constexpr Tick length = 600 * ticks_per_second;
    const Start start = start_of(builtin_scenario("windrise").value());
    std::vector<double> plays(rounds);
    std::ranges::generate(plays,
                          [&start] { return time_each(3, [&start] { play_for(start, length / ticks_per_second); }); });
    Timeline timeline({.start = start});
    timeline.seek(length);
    double slowest = 0.0;
    for (Tick goal = ticks_per_second - 1; goal < length; goal += ticks_per_second) {
        std::vector<double> seeks(3);
        std::ranges::generate(seeks, [&] {
            return time_each(10, [&] {
                timeline.seek(0);
                timeline.seek(goal);
            });
        });
        slowest = std::max(slowest, median(seeks));
    }
    print({{"ms", slowest}, {"baseline_ms", median(plays)}});
}

bool run(const std::vector<std::string>& words) {
    const std::string work = words.empty() ? "" : words[0];
    if ((work == "once" || work == "twice") && words.size() >= 2) {
        return repeat(words[1], words.size() > 2 ? text_of(words[2]) : "", work == "once" ? 1 : 2);
    }
    if (work == "fight" && words.size() == 2) {
        time_fight(text_of(words[1]));
    } else if (work == "answer" && words.size() == 2) {
        time_answer(text_of(words[1]));
    } else if (work == "configs" && words.size() == 2) {
        time_configs(text_of(words[1]));
    } else if (work == "chamber") {
        time_chamber();
    } else if (work == "obstacles") {
        time_more_obstacles();
    } else if (work == "engaged") {
        time_against_copy(engaged_crowd(10'000, usual_obstacles), 10);
    } else if (work == "idle") {
        time_against_copy(idle_crowd(10'000), 300);
    } else if (work == "scaling") {
        time_scaling();
    } else if (work == "reach") {
        time_out_of_reach();
    } else if (work == "seek") {
        time_seeking();
    } else {
        return false;
    }
    return true;
}

}  // namespace
}  // namespace campwatch::bench

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark that cannot be set up may as well abort.
int main(int count, char** arguments) {
    if (campwatch::bench::run({arguments + 1, arguments + count})) {
        return 0;
    }
    (void)std::fputs(
        "Usage: campwatch_bench fight|answer|configs FILE\n"
        "       campwatch_bench chamber|engaged|idle|scaling|obstacles|reach|seek\n"
        "       campwatch_bench once|twice fight|answer|configs|chamber|training [FILE]\n",
        stderr);
    return 2;
}
