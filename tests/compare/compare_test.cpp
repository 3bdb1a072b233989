#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/compare/findings_report.hpp"
#include "core/compare/moment.hpp"
#include "core/content/entrants.hpp"
#include "core/content/scenario_file.hpp"

namespace campwatch {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

constexpr Tick twenty_seconds = 20 * ticks_per_second;

Json document(std::string_view text) { return or_throw(parse_json(text)); }

Json with(Json base, std::string_view changes) {
    const Json changed = document(changes);
    for (const auto& [key, value] : *changed.as<Json::Object>()) {
        base.set(key, value);
    }
    return base;
}

Json team_document(std::string_view changes = "{}") {
    return with(document(R"({"party": {"members": [{"character": "Kaeya", "level": 90}]},
      "rotation": "while 1 { kaeya attack; }",
      "camps": [{"id": "c", "behaviour": "training",
                 "members": [{"id": "a", "kind": "Training Target", "level": 90, "spawn": [0, 1.5]}]}]})"),
                changes);
}

// An enemy with a mind, which is in all else the team's training target. It has that one's name, and so takes the same
// critical hits.
Json post(std::string_view changes = "{}") {
    return with(document(R"({"id": "a", "kind": "Post", "level": 90, "spawn": [0, 1.5], "hp": 1e12})"), changes);
}

Json camps_document(Json::Array members, std::string_view move_set = "{}", std::string_view tuning = "{}") {
    Json json = document(R"({"party": {"members": [{"character": "Amber", "level": 1}]}})");
    json.set("camps", Json::Array{Json::object({{"id", "c"}, {"members", std::move(members)}})});
    const Json idle = document(
        R"({"poise_taken": 0, "planted": true, "moves": {"wait": {"range": 50, "windup": 60, "recovery": 60}}})");
    Json kind = document(R"({"id": 9001, "name": "Post", "like": "Training Target"})");
    kind.set("move_set", with(idle, move_set));
    json.set("kinds", Json::Array{kind});
    json.set("tuning", document(tuning));
    return json;
}

Shared<Scenario> team_from(const Json& json) {
    return or_throw(on_training_targets(start_of(scenario_from(Cursor(json)))));
}

Matchup matchup_for(const Json& camps, const Json& team = team_document(), std::uint32_t runs = 1) {
    return {.camps = start_of(scenario_from(Cursor(camps))),
            .teams = {team_from(team)},
            .runs = runs,
            .time_limit = twenty_seconds};
}

Trials played(const Matchup& matchup) {
    const std::vector<Ladder> ladders = or_throw(ladders_of(matchup));
    Trials trials(trial_count(matchup));
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        trials[trial] = play_trial(ladders, trial);
    }
    return trials;
}

Findings findings_for(const Matchup& matchup) { return findings_of(or_throw(ladders_of(matchup)), played(matchup)); }

double lost_to(const TeamFindings& team, LossCause cause) {
    return team.losses[std::to_underlying(cause)].damage_per_second.mean;
}

// Checks that no other cause has any part, and gives the share of the training targets' damage that was lost.
double share_lost_only_to(const Matchup& matchup, std::initializer_list<LossCause> causes) {
    const TeamFindings team = findings_for(matchup).teams[0];
    double sum = 0.0;
    for (const Loss& loss : team.losses) {
        INFO(words_of(loss.cause).name);
        CHECK((std::ranges::contains(causes, loss.cause) || std::abs(loss.damage_per_second.mean) < 1e-9));
        sum += loss.damage_per_second.mean;
    }
    CHECK(team.warning.empty());
    CHECK(sum == Approx(team.dummy.damage_per_second.mean - team.real.damage_per_second.mean).margin(1e-9));
    return sum / team.dummy.damage_per_second.mean;
}

// Strikes every two seconds, hard enough to break any poise.
std::string bully(std::string_view damage) {
    return R"({"rest": 0, "hits": {"blow": {"circle": 3, "poise": 1000, "impulse": 3, "damage": ")" +
           std::string(damage) +
           R"("}}, "moves": {"blow": {"range": 50, "windup": 70, "recovery": 50, "do": [{"hit": "blow"}]}}})";
}

TEST_CASE("a camp that acts as a training target loses nothing") {
    CHECK(share_lost_only_to(matchup_for(team_document()), {}) == 0.0);
    CHECK(share_lost_only_to(matchup_for(camps_document({post()})), {}) == 0.0);
}

TEST_CASE("a level and a resistance cost what the damage formula says") {
    // DEF leaves 190 / (190 + 100 + level) of a hit, and resistance 1 less itself.
    const double kept = (380.0 / 400.0) * (0.7 / 0.9);
    const Matchup matchup = matchup_for(camps_document({post(R"({"level": 110, "resistance": 0.3})")}));
    CHECK(share_lost_only_to(matchup, {LossCause::Levels}) == Approx(1.0 - kept));
}

TEST_CASE("an enemy that only interrupts puts the whole loss under interruption") {
    const Matchup matchup = matchup_for(
        camps_document({post()}, bully("0%"), R"({"stagger.throw_distance": 0, "pilot.rotation_dodging": 0})"));
    CHECK(share_lost_only_to(matchup, {LossCause::Interruption}) > 0.1);

    const Replay moment = moment_of(or_throw(ladders_of(matchup))[0], LossCause::Interruption, 0);
    Events events;
    Playhead playhead = start_playing(moment.recording, events);
    while (playhead.world.tick < moment.recording.markers.at(0).tick) {
        play_tick(playhead, moment.recording, events);
    }
    CHECK(playhead.world.party->plight.interrupted_at == playhead.world.tick);
    CHECK(moment.open_at < playhead.world.tick);
}

TEST_CASE("dodging blows that would not have interrupted puts the whole loss under dodging") {
    const Matchup matchup = matchup_for(
        camps_document({post()}, bully("0%"),
                       R"({"stagger.vulnerability": 0, "pilot.rotation_dodging": 2, "pilot.lapse_chance": 0})"));
    CHECK(share_lost_only_to(matchup, {LossCause::Dodging}) > 0.1);
}

TEST_CASE("an immune enemy puts the whole loss under shields and immunity") {
    CHECK(share_lost_only_to(matchup_for(camps_document({post()}, R"({"immune": ["physical"]})")),
                             {LossCause::Shields}) == Approx(1.0));
    CHECK(share_lost_only_to(matchup_for(camps_document({post()}, R"({"damage_taken": 0.25})")),
                             {LossCause::Shields}) == Approx(0.75));
}

TEST_CASE("an enemy that stands far off puts the whole loss under chasing") {
    const Matchup matchup = matchup_for(camps_document({post(R"({"spawn": [0, 11]})")}));
    CHECK(share_lost_only_to(matchup, {LossCause::Chasing}) > 0.0);
}

TEST_CASE("a second enemy in every swing is a gain of hitting many at once") {
    Json team = team_document();
    team.find("party")->set("members", document(R"([{"character": "Kaeya", "level": 90, "stats": {"crit_rate": 1}}])"));
    const Matchup matchup = matchup_for(
        camps_document({post(R"({"radius": 0.3})"), post(R"({"id": "b", "radius": 0.3, "spawn": [0.7, 1.4]})")}), team);
    CHECK(share_lost_only_to(matchup, {LossCause::Crowd}) < -0.5);
}

TEST_CASE("a team that lives on its config's energy loses its bursts under energy") {
    const Json team = team_document(R"({"rotation":
        "energy every interval=60,61 amount=30; while 1 { if .kaeya.burst.ready { kaeya burst; } kaeya attack; }"})");
    Matchup matchup = matchup_for(camps_document({post()}), team);
    matchup.time_limit = 30 * ticks_per_second;
    CHECK(share_lost_only_to(matchup, {LossCause::Energy}) > 0.1);
}

TEST_CASE("enemies that die, and a wave that is waited for, count under overkill and the fight's length") {
    Json camps = camps_document({post(R"({"hp": 1})")});
    camps.find("camps")->push(
        Json::object({{"id", "late"}, {"after", "c"}, {"delay", 5}, {"members", Json::Array{post(R"({"hp": 1})")}}}));
    const TeamFindings team = findings_for(matchup_for(camps)).teams[0];
    // Two points of health, and a little over five seconds.
    CHECK(team.real.damage_per_second.mean == Approx(2.0 / team.real.time_to_clear->mean));
    CHECK(team.real.time_to_clear->mean == Approx(5.6).margin(0.6));
    CHECK(team.real.win_rate.mean == 1.0);
    CHECK(lost_to(team, LossCause::Overkill) + lost_to(team, LossCause::FightLength) ==
          Approx(team.loss.mean).margin(0.1));
    CHECK(lost_to(team, LossCause::Overkill) > 0.8 * team.loss.mean);
}

TEST_CASE("a member who falls counts under falls") {
    const Json team = team_document(R"({"party": {"members": [{"character": "Kaeya", "level": 90},
        {"character": "Noelle", "level": 1}]}, "rotation": "while 1 { kaeya attack; }"})");
    Matchup matchup =
        matchup_for(camps_document({post()}, R"({"hits": {"blow": {"circle": 3, "poise": 0, "damage": "9000%"}},
          "moves": {"blow": {"range": 50, "windup": 300, "recovery": 3000, "do": [{"hit": "blow"}]}}})",
                                   R"({"stagger.vulnerability": 0, "pilot.rotation_dodging": 0, "kind.9001.atk": 10})"),
                    team);
    CHECK(share_lost_only_to(matchup, {LossCause::Falls}) > 0.5);
    CHECK(findings_for(matchup).teams[0].real.falls.mean == 1.0);
}

TEST_CASE("several training targets against one enemy lose under hitting many at once") {
    const Json team = team_document(R"({"rotation": "while 1 { if .element.t1.cryo < 1000 { kaeya attack; } }",
      "camps": [{"id": "c", "behaviour": "training", "members": [
        {"id": "b", "kind": "Training Target", "level": 90, "spawn": [0.1, 1.6]},
        {"id": "a", "kind": "Training Target", "level": 90, "spawn": [0, 1.5]}]}]})");
    CHECK(share_lost_only_to(matchup_for(camps_document({post()}), team), {LossCause::Crowd}) ==
          Approx(0.5).margin(0.03));
}

TEST_CASE("two teams are told apart only where the runs allow it") {
    Matchup matchup = matchup_for(camps_document({post()}), team_document(), 4);
    matchup.time_limit = 5 * ticks_per_second;
    matchup.teams.push_back(matchup.teams[0]);
    const Margin same = *findings_for(matchup).difference;
    CHECK_FALSE(same.told_apart);
    CHECK(same.damage_per_second.mean == 0.0);
    CHECK(same.win_rate.high > 0.0);

    matchup.teams[1] = team_from(team_document(
        R"({"party": {"members": [{"character": "Kaeya", "level": 90, "stats": {"physical_bonus": 1}}]}})"));
    const Findings doubled = findings_for(matchup);
    CHECK(doubled.difference->told_apart);
    CHECK(doubled.difference->damage_per_second.mean == Approx(doubled.teams[0].real.damage_per_second.mean));

    matchup.runs = 1;
    CHECK_THAT(findings_for(matchup).difference->words, ContainsSubstring("cannot tell"));
}

TEST_CASE("a team does not borrow the tuning of the one whose fight gives the camps") {
    const Json plain =
        team_document(R"({"rotation": "while 1 { if .kaeya.skill.ready { kaeya skill; } kaeya attack; }"})");
    const Json tuned = with(plain, R"({"tuning": {"kit.kaeya.skill.cooldown": 1}})");
    Matchup matchup = matchup_for(tuned, plain);
    matchup.teams.push_back(team_from(tuned));
    CHECK(share_lost_only_to(matchup, {}) == 0.0);
    CHECK(findings_for(matchup).difference->damage_per_second.mean > 0.0);
}

TEST_CASE("free bursts end under energy") {
    Matchup matchup = matchup_for(camps_document({post()}), team_document(R"({"tuning": {"party.free_bursts": 1},
        "rotation": "while 1 { if .kaeya.burst.ready { kaeya burst; } kaeya attack; }"})"));
    matchup.time_limit = 30 * ticks_per_second;
    CHECK(share_lost_only_to(matchup, {LossCause::Energy}) > 0.1);
}

TEST_CASE("a team from training targets is fitted to real enemies, and to no others") {
    const Shared<Scenario> home = team_from(team_document(R"({"rotation": "set_target_pos(1, 0, 2); kaeya attack;"})"));
    const Entrant entrant = entrant_from(*home, *home->party, 0);
    const auto hosted_by = [&entrant](const Json& host) {
        return or_throw(with_entrants(json_text(host), {&entrant, 1}).and_then(read_scenario));
    };
    const Shared<Scenario> real = hosted_by(camps_document({post()}));
    CHECK_FALSE(real->rotation.contains("set_target_pos"));
    CHECK(real->not_modelled.size() == 1);
    CHECK(find_setting(real->tuning, "pilot.rotation_supplies") == 0.0);
    CHECK(hosted_by(scenario_json(*home))->tuning.empty());
}

TEST_CASE("members' damage adds up, and a buff's uptime is its length over the fight's") {
    const Json team = team_document(R"({"party": {"members": [{"character": "Kaeya", "level": 90},
        {"character": "Bennett", "level": 90, "sets": {"Noblesse Oblige": 4}}]},
        "tuning": {"kit.hitlag": 0}, "rotation": "bennett burst; while 1 { kaeya attack; }"})");
    const FightFindings real = findings_for(matchup_for(camps_document({post()}), team)).teams[0].real;
    CHECK(real.members[0].damage_per_second.mean + real.members[1].damage_per_second.mean ==
          Approx(real.damage_per_second.mean));
    const auto noblesse = std::ranges::find_if(real.members[1].buffs,
                                               [](const BuffFindings& buff) { return buff.name.contains("Noblesse"); });
    REQUIRE(noblesse != real.members[1].buffs.end());
    // The set's text gives 12 s.
    CHECK(noblesse->uptime.mean == Approx(12.0 / 20.0).margin(0.01));
}

TEST_CASE("a link and a worker give the same trials, and every rung can be linked") {
    Matchup matchup{.camps = start_of(or_throw(read_scenario(R"({"based_on": "abyss-113-12-1"})"))),
                    .teams = {team_from(document(R"({"based_on": "vaporize"})"))},
                    .runs = 2,
                    .time_limit = 4 * ticks_per_second};
    const std::vector<Ladder> ladders = or_throw(ladders_of(matchup));
    Trials answered(trial_count(matchup));
    for (const std::string& request : comparison_requests(matchup, 1)) {
        CHECK(is_comparison_request(request));
        CHECK(or_throw(take_trials(answered, ladders, answer_comparison_request(request))) == 1);
    }
    CHECK(answered == played(matchup));
    CHECK_THAT(message_of(take_trials(answered, ladders, R"([[0, [1], [null, 0, []], [null, 0, []], ""]])").error()),
               ContainsSubstring("[0][1]: expected " + std::to_string(ladders[0].rungs.size()) + " items"));
    answered[1]->real.members.resize(1);
    CHECK(findings_of(ladders, answered).teams[0].real.members.size() == 1);
    for (const Rung& rung : ladders[0].rungs) {
        const Recording recording = recording_of(rung, 1);
        const Recording linked = or_throw(read_link(write_link({.recording = recording}))).recording;
        CHECK(measure_recording(linked, *matchup.time_limit) == measure_recording(recording, *matchup.time_limit));
    }
}

TEST_CASE("what cannot be compared is refused by name") {
    Json lonely = team_document();
    lonely.erase("party");
    lonely.erase("rotation");
    CHECK_THAT(on_training_targets(start_of(scenario_from(Cursor(lonely)))).error().cause,
               ContainsSubstring("no party"));
    CHECK(ladders_of(matchup_for(document(R"({"camps": []})"))).error().place == "camps");
    CHECK(ladders_of(matchup_for(team_document(), team_document(), 0)).error().place == "runs");
    CHECK_THAT(ladders_of(matchup_for(with(team_document(), R"({"edition": 1})"))).error().cause,
               ContainsSubstring("edition"));
    Trials trials(1);
    CHECK_THAT(take_trials(trials, {}, answer_comparison_request(R"({"comparison": "x"})")).error().cause,
               ContainsSubstring("link"));
}

}  // namespace
}  // namespace campwatch
