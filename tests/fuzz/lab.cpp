#include "core/calls/fight_calls.hpp"
#include "core/calls/inquiry.hpp"
#include "core/compare/findings_report.hpp"
#include "core/content/scenario_file.hpp"
#include "core/content/tuning_file.hpp"
#include "core/imports/import_team.hpp"
#include "core/lab/metric_names.hpp"
#include "core/lab/ranking.hpp"
#include "core/lab/shards.hpp"
#include "core/lab/solver.hpp"
#include "core/reports/eval.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/fuzz/mutator.hpp"

// What is asked of the lab, by the input's shape:
//
//     {"op": …}                           a question of `campwatch eval`
//     {"method", "input", "options"}      a call of `sweep` or `compare` from JavaScript
//     {"format": "campwatch-replay", …}   the sweep or the comparison that a link holds
//     {"command": …}                      a command from JavaScript
//     anything else                       options as they are typed, one a line
//
// Shards and workers' messages hold links, which no mutation survives, so they are written here and then damaged.
namespace campwatch::fuzz {
namespace {

// Anyone may ask for hours of fights, so what is asked is cut down.
constexpr Tick longest_study = 20;
constexpr Tick longest_question = 240;
constexpr std::size_t most_study_fights = 6;

void lower(Json& object, std::string_view key, double most) {
    if (Json* value = object.find(key); value != nullptr && value->as<double>() != nullptr) {
        *value = std::min(*value->as<double>(), most);
    }
}

const Start& usual_start() {
    static const Start start = start_of(must_read_back(read_scenario(R"({"driver": "pilot",
        "party": {"members": ["Kaeya", "Xiangling"]},
        "camps": [{"id": "fire", "fill": {"kind": "Hilichurl", "count": 2, "centre": [0, 3]}}]})")));
    return start;
}

void ask_question(Json question) {
    lower(question, "runs", 2);
    lower(question, "end_frame", longest_question);
    lower(question, "duration_frames", longest_question);
    if (const auto config = Cursor(question).find("config"); config && config->is_text()) {
        const Result<ForeignTeam> team = read_gcsim(config->text());
        const auto is_mortal = [](const ForeignTarget& target) { return target.overrides.hp.has_value(); };
        if (team && (team->duration > longest_question || std::ranges::any_of(team->targets, is_mortal))) {
            return;
        }
    }
    eval_line(json_text(question));
}

// With one line changed, or now and then one statement of the whole.
std::string damaged(const std::string& lines, Random& random) {
    std::vector<std::string> each = split_names(lines, '\n');
    if (each.empty() || draw_chance(random, 0.2)) {
        return mutated_text(lines, lines, random);
    }
    std::string& line = any_of(random, each);
    line = mutated(line, any_of(random, each), random);
    std::string joined;
    for (const std::string& one : each) {
        joined += one + "\n";
    }
    return joined;
}

void make_call(Cursor call, Random& random) {
    Json options = call["options"].json();
    if (!Cursor(options).has("runs") || !Cursor(options).has("seconds")) {
        return;
    }
    lower(options, "runs", 2);
    lower(options, "seconds", to_seconds(longest_study));
    const std::string input = call["input"].is_text() ? call["input"].text() : json_text(call["input"].json());
    const std::string options_text = json_text(options);
    const Inquiry inquiry{call["method"].text(), input, options_text};
    const Json plan = or_throw(inquiry_plan(inquiry, 1));
    const std::vector<Cursor> requests = Cursor(plan)["requests"].items(0, most_study_fights);
    if (!draw_chance(random, 0.25)) {
        return;
    }
    std::string answers;
    for (const Cursor request : requests) {
        answers += answer_request(request.text()) + "\n";
    }
    must_read_back(inquiry_report(inquiry, answers));
    answer_request(damaged(requests.front().text(), random));
}

void play_sweep(const Sweep& sweep, Random& random) {
    const Batch batch = batch_of(sweep);
    if (fight_count(batch) > most_study_fights) {
        return;
    }
    Outcomes outcomes;
    for (std::size_t fight = 0; fight < fight_count(batch); ++fight) {
        const Experiment& experiment = experiment_at(batch, fight / batch.experiment.runs);
        outcomes.emplace_back(measure_recording(recording_of(batch, fight), longest_study, experiment.focus));
    }
    const ReportForm form = draw_chance(random, 0.5) ? ReportForm::Csv : ReportForm::Json;
    std::array<ShardFile, 1> file{
        {{"shards", write_shard(sweep, form, {1, 2}, outcomes) + write_shard(sweep, form, {2, 2}, outcomes)}}};
    if (draw_chance(random, 0.25)) {
        must(must_read_back(merge_shards(file)) == sweep_report(sweep, batch, outcomes, form),
             "its shards merge differently");
    }
    file[0].text = damaged(file[0].text, random);
    static_cast<void>(merge_shards(file));
}

void play_matchup(Matchup matchup, Random& random) {
    matchup.runs = std::min(matchup.runs, 2U);
    matchup.time_limit = std::min(matchup.time_limit.value_or(never), longest_study);
    if (!std::ranges::all_of(matchup.teams, [](const Shared<Scenario>& team) { return is_small(*team); })) {
        return;
    }
    const std::vector<Ladder> ladders = or_throw(ladders_of(matchup));
    if (!draw_chance(random, 0.25)) {
        return;
    }
    const std::string answer = answer_request(comparison_requests(matchup, trial_count(matchup)).front());
    Trials trials(trial_count(matchup));
    must_read_back(take_trials(trials, ladders, answer));
    for (int round = 0; round < 4; ++round) {
        comparison_report(matchup, findings_of(ladders, trials), round % 2 == 0 ? ReportForm::Json : ReportForm::Csv);
        static_cast<void>(take_trials(trials, ladders, damaged(answer, random)));
    }
}

void give_command(Cursor command) {
    Timeline timeline({.start = usual_start()}, no_history);
    Events events;
    or_throw(timeline.record(or_throw(read_lone_command(*usual_start().scenario, json_text(command.json()))), events));
    timeline.seek(longest_study);
    static_cast<void>(events_since(timeline, 0));
}

// Each line is tried as every option.
void type_options(std::string_view text) {
    constexpr std::size_t most_lines = 4;
    const Scenario& scenario = *usual_start().scenario;
    std::vector<std::string> lines = split_names(text, '\n');
    lines.resize(std::min(lines.size(), most_lines));
    Sweep sweep{.experiment = {.start = usual_start(), .runs = 1}};
    for (const std::string& line : lines) {
        ListenedTypes listened;
        static_cast<void>(set_listening(listened, line, true));
        static_cast<void>(read_shard(line));
        static_cast<void>(read_setting(*scenario.catalog, line));
        static_cast<void>(find_focus(scenario, line));
        static_cast<void>(choose_metrics(sweep, split_names(line, ',')));
        static_cast<void>(ranking_batch(sweep.experiment, split_names(line, ',')));
    }
    std::vector<Goal> goals;
    for (std::size_t line = 0; line + 1 < lines.size(); line += 2) {
        goals.push_back(or_throw(read_goal(lines[line + 1], or_throw(read_axis(lines[line])), sweep.experiment)));
    }
    if (!goals.empty() && goals[0].scan_steps <= most_variants) {
        next_batch(or_throw(goals.size() == 1 ? make_solver(sweep.experiment, goals[0])
                                              : make_solver(sweep.experiment, goals[0], goals[1])));
    }
}

void ask(std::string_view text) {
    const Result<Json> document = parse_json(text);
    if (!document) {
        static_cast<void>(merge_shards(std::array{ShardFile{"shards", std::string(text)}}));
        type_options(text);
        return;
    }
    const Cursor json(*document);
    Random random{hash_text(text)};
    if (json.has("method")) {
        make_call(json, random);
    } else if (json.has("command")) {
        give_command(json["command"]);
    } else if (!json.has("sweep")) {
        ask_question(*document);
    } else if (const Replay replay = replay_from(json); is_small(*replay.recording.start.scenario)) {
        holds_matchup(replay) ? play_matchup(or_throw(matchup_of(replay)), random)
                              : play_sweep(or_throw(sweep_of(replay)), random);
    }
}

}  // namespace
}  // namespace campwatch::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static_cast<void>(campwatch::guarded([&] { campwatch::fuzz::ask(campwatch::fuzz::text_of(bytes, size)); }));
    return 0;
}
