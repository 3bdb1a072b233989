#include "core/content/builtin.hpp"
#include "core/math/random.hpp"
#include "core/saves/input.hpp"
#include "core/saves/link_bytes.hpp"
#include "core/saves/replay_file.hpp"
#include "tests/formats/helpers.hpp"

namespace campwatch::test {
namespace {

constexpr std::string_view page_address = "https://example.github.io/campwatch/";

Replay every_command() {
    Replay replay = accepted(read_replay(sample_text("every-command.json")));
    Timeline timeline(replay.recording);
    timeline.seek(timeline.length());
    replay.recording = timeline.recording();
    replay.sweep = Json::object({{"runs", 100}});
    return replay;
}

std::string short_link() {
    return write_link({.recording = {.start = start_of(accepted(builtin_scenario("windrise"))), .length = 60}},
                      page_address);
}

// A busy player, who runs two thirds of the time and steers with the camera for half of that, clicks four times a
// second when standing, and drags ten different sliders for a second and a half each.
class BusyPlayer {
public:
    explicit BusyPlayer(std::uint64_t seed) : random_(random_stream(seed, "player")) {}

    std::vector<Command> commands_at(Tick tick) {
        std::vector<Command> commands;
        move(tick, commands);
        if (draw_chance(random_, (move_.gait == Gait::Still ? 4.0 : 1.0) / 60.0)) {
            commands.emplace_back(command::Act{.action = ActionType::Attack});
        } else if (draw_chance(random_, 0.7 / 60.0)) {
            commands.emplace_back(command::Act{.action = static_cast<ActionType>(3 + draw_index(random_, 4))});
        } else if (draw_chance(random_, 0.3 / 60.0)) {
            commands.emplace_back(command::Switch{.slot = static_cast<std::uint8_t>(draw_index(random_, 4))});
        } else if (draw_chance(random_, 0.3 / 60.0)) {
            sprinting_ = !sprinting_;
            commands.emplace_back(command::Sprint{.held = sprinting_});
        }
        if (tick % 360 < 90 && tick % 6 == 0) {
            commands.emplace_back(drag(sliders[static_cast<std::size_t>(tick / 360)], tick % 360 == 0));
        }
        return commands;
    }

private:
    static constexpr auto sliders = std::to_array<std::string_view>(
        {"enemy.aggro_range", "enemy.windup_time", "enemy.run_speed", "enemy.leash_distance", "enemy.attack_cooldown",
         "kind.21010201.poise.length", "enemy.stagger_time", "enemy.strike_multiplier", "world.pickup_range",
         "kind.21010201.resistance.pyro"});

    void move(Tick tick, std::vector<Command>& commands) {
        if (draw_chance(random_, 2.0 / 60.0)) {
            move_.gait = draw_chance(random_, 2.0 / 3.0) ? Gait::Run : Gait::Still;
            move_.heading =
                static_cast<std::uint8_t>((move_.heading + (8 * draw_index(random_, 8))) % command::headings);
            turn_ = draw_chance(random_, 0.5) ? static_cast<int>(draw_index(random_, 7)) - 3 : 0;
            commands.emplace_back(move_);
        } else if (move_.gait == Gait::Run && turn_ != 0 && tick % 6 == 0) {
            const int turn = turn_ + static_cast<int>(draw_index(random_, 2));
            move_.heading = static_cast<std::uint8_t>((move_.heading + turn + command::headings) % command::headings);
            commands.emplace_back(move_);
        }
    }

    // Sliders have a thousand steps, and a hand moves up to twenty of them in a tenth of a second.
    command::Tune drag(std::string_view key, bool starts) {
        const Tunable tunable = accepted(find_tunable(*builtin_catalog(), key));
        step_ = (starts ? 100 : step_) + 1 + draw_index(random_, 20);
        return {.key = tunable.key, .value = std::round(step_ * tunable.most) / 1000.0};
    }

    Random random_;
    command::Move move_;
    int turn_ = 0;
    bool sprinting_ = false;
    std::uint32_t step_ = 0;
};

}  // namespace

TEST_CASE("a link and a replay file hold every command and all that goes with them") {
    const Replay replay = every_command();
    const std::string file = write_replay(replay);
    const Replay from_link = accepted(read_link(write_link(replay, page_address)));
    const Replay from_file = accepted(read_replay(file));
    CHECK(write_replay(from_link) == file);
    CHECK(write_replay(from_file) == file);
    CHECK(from_link.recording.start.seed == UINT64_MAX);
    CHECK(from_link.open_at == 90);
    CHECK(from_link.selection == enemy_id(1));
    CHECK(from_link.recording.markers.at(0).note == "é Лагерь 丘丘人");
    CHECK(from_link.recording.digests.size() == 10);
    CHECK(hash_at(from_link.recording, 1200) == hash_at(replay.recording, 1200));
    CHECK(hash_at(from_link.pinned.value(), 600) == hash_at(replay.pinned.value(), 600));

    std::array<bool, std::variant_size_v<Command>> used{};
    for (const TimedCommand& timed : replay.recording.commands) {
        used[timed.command.index()] = true;
    }
    CHECK_FALSE(std::ranges::contains(used, false));
}

TEST_CASE("a minute of busy play with ten slider moves fits in 2,000 characters") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Timeline timeline({.start = start_of(accepted(builtin_scenario("windrise")))});
        BusyPlayer player(seed);
        for (Events events; timeline.tick() < 3600; events.clear()) {
            for (const Command& command : player.commands_at(timeline.tick())) {
                accepted(timeline.record(command, events));
            }
            timeline.advance(events);
        }
        const std::string link =
            write_link({.recording = timeline.recording(), .open_at = 3600, .selection = enemy_id(0)}, page_address);
        INFO(timeline.recording().commands.size() << " commands in " << link.size() << " characters");
        CHECK(timeline.recording().commands.size() > 500);
        CHECK(link.size() <= comfortable_link_length);
        CHECK(hash_at(accepted(read_link(link)).recording, 3600) == state_hash(timeline.world()));
    }
}

TEST_CASE("a link survives Markdown, punctuation and wrapping") {
    const std::string link = short_link();
    const auto wrapped = [&link](std::size_t width, const std::string& gap) {
        std::string text;
        for (std::size_t start = 0; start < link.size(); start += width) {
            text += link.substr(start, width) + gap;
        }
        return text;
    };
    const std::string fragment = link.substr(link.find('#'));
    for (const std::string& text :
         {link + ".", "[watch this](" + link + ")", "<" + link + ">", "**" + link + "**", "`" + link + "`",
          "Look: " + link + " and tell me", "\"" + link + "\",\n", wrapped(19, "\r\n"), wrapped(40, "\n> "),
          wrapped(50, "%20"), fragment, fragment.substr(1), "http://127.0.0.1:8080/?embed" + fragment}) {
        INFO(text);
        CHECK(write_link(accepted(open_input(text)).replay, page_address) == link);
    }
    const auto is_letter = [](unsigned char letter) { return std::isalnum(letter) != 0; };
    CHECK(std::ranges::all_of(fragment.substr(5), is_letter));
}

TEST_CASE("a link cut anywhere, or changed in any letter, says that it is damaged") {
    const std::string link = short_link();
    for (std::size_t size = 8; size < link.size(); ++size) {
        CHECK_THAT(refusal(open_input(link.substr(0, size))), ContainsSubstring("damaged"));
    }
    for (std::size_t place = link.find("#cw1-") + 5; place < link.size(); ++place) {
        std::string changed = link;
        changed[place] = link[place] == 'B' ? 'C' : 'B';
        CHECK_THAT(refusal(read_link(changed)), ContainsSubstring("damaged"));
        CHECK_THAT(refusal(read_link(std::string(link).erase(place, 1))), ContainsSubstring("damaged"));
    }
    CHECK_THAT(refusal(read_link(link + "A")), ContainsSubstring("damaged"));
    CHECK_THAT(refusal(read_link(link.substr(0, link.size() - 20))), ContainsSubstring("cut short"));
}

TEST_CASE("a link from a newer version says so") {
    std::string link = short_link();
    CHECK_THAT(refusal(read_link(link.replace(link.find("#cw1"), 4, "#cw2"))), ContainsSubstring("newer version"));
    std::string payload;
    put_block(payload, R"({"edition": 9999, "scenario": "windrise"})");
    CHECK_THAT(refusal(read_link(pack_link(payload))), ContainsSubstring("newer version"));
}

TEST_CASE("a link that unpacks past the limit is refused") {
    const std::string bomb = pack_link(std::string(limits::document_bytes + 1, '\0'));
    CHECK(bomb.size() < 50'000);
    CHECK_THAT(refusal(read_link(bomb)), ContainsSubstring("limit of 32 MiB"));
}

TEST_CASE("a link carries only what differs from the built-in scenarios") {
    const auto outline_of = [](const Scenario& scenario) {
        const std::string link = write_link({.recording = {.start = start_of(std::make_shared<Scenario>(scenario))}});
        CHECK(write_scenario(*accepted(read_link(link)).recording.start.scenario) == write_scenario(scenario));
        const std::string payload = unpack_link(link);
        std::string_view rest = payload;
        return *accepted(parse_json(take_block(rest))).find("scenario");
    };
    Scenario edited = *accepted(builtin_scenario("windrise"));
    CHECK(outline_of(edited) == Json("windrise"));
    edited.world_level = 4;
    CHECK(json_text(outline_of(edited)) == R"({"based_on":"windrise","world_level":4})");

    const std::string many = R"({"camps":[{"fill":{"kind":"Hilichurl","count":300}}]})";
    Scenario crowd = *accepted(read_scenario(many));
    CHECK(json_text(outline_of(crowd)) == many);
    crowd.spawns[7].level = 9;
    CHECK(json_text(outline_of(crowd)).size() > 10'000);
    CHECK(outline_of(*accepted(read_scenario(sample_text("every-key.json")))).find("kinds") != nullptr);
}

// Each finding of this key reads a move set, so to find it for each command would take minutes.
TEST_CASE("a constant that is tuned many times is found once") {
    constexpr std::size_t count = 20'000;
    const command::Tune slid{"kind.24010101.poise.length", 2.0};
    const command::Tune reset{slid.key, std::nullopt};
    Scenario scenario = *accepted(read_scenario(R"({"camps": []})"));
    scenario.script.assign(count, {.action = Command(slid)});
    CHECK(accepted(read_scenario(write_scenario(scenario)))->script.size() == count);
    scenario.script.clear();
    Replay replay{.recording = {.start = start_of(std::make_shared<Scenario>(scenario))}};
    std::vector<TimedCommand>& commands = replay.recording.commands;
    commands.assign(count / 2, {.command = slid});
    commands.resize(count, {.command = reset});
    CHECK(accepted(read_link(write_link(replay))).recording.commands.size() == count);
    CHECK(accepted(read_replay(write_replay(replay))).recording.commands.size() == count);
    commands.push_back({.command = command::Tune{slid.key, -1.0}});
    CHECK_THAT(refusal(read_link(write_link(replay))), ContainsSubstring(slid.key + " must be from"));
}

TEST_CASE("a long fight keeps at most 64 digests in its link, ending with the last") {
    Timeline timeline({.start = start_of(accepted(read_scenario(R"({"camps": []})")))});
    timeline.seek(201 * digest_interval);
    const Recording recording = accepted(read_link(write_link({.recording = timeline.recording()}))).recording;
    CHECK(recording.digests.size() == 51);
    CHECK(recording.digests.back().tick == timeline.tick());
}

}  // namespace campwatch::test
