#include "core/saves/link.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/content/command_json.hpp"
#include "core/model/utf8.hpp"
#include "core/saves/link_bytes.hpp"
#include "core/saves/replay_parts.hpp"

// The payload's layout is in docs/formats.md. Every number in this file is part of it.
namespace campwatch {
namespace {

// The first code of each sort of command. The codes after it, up to the next, tell its variations apart.
constexpr unsigned code_written = 0;  // the next line of the text column
constexpr unsigned code_tune = 1;
constexpr unsigned code_interact = 2;
constexpr unsigned code_sprint = 3;  // released, held
constexpr unsigned code_move = 5;    // by gait
constexpr unsigned code_switch = 8;  // by slot, then again with a burst
constexpr unsigned code_act = 16;    // by action, then again for each hold level
constexpr unsigned code_end = 48;

constexpr std::array link_gaits{Gait::Still, Gait::Walk, Gait::Run};
constexpr std::array link_actions{ActionType::Attack, ActionType::Charge, ActionType::Aim,  ActionType::Skill,
                                  ActionType::Burst,  ActionType::Dash,   ActionType::Jump, ActionType::Walk};
constexpr unsigned link_slots = 4;
constexpr unsigned link_holds = 4;
constexpr std::size_t most_link_digests = 64;

// A slider's value is a whole number of these steps from its last, in the coarsest that is exact.
constexpr std::array steps_per_unit{1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
constexpr double largest_slider_value = 1e8;

// Like values lie together, where deflate finds them.
template <class Bytes>
struct Columns {
    Bytes waits;
    Bytes codes;
    Bytes turns;
    Bytes sliders;
    Bytes text;
    Bytes digest_waits;
    Bytes digest_values;

    std::array<Bytes*, 7> all() { return {&text, &waits, &codes, &turns, &sliders, &digest_waits, &digest_values}; }
};

struct Slider {
    std::string key;
    double value = 0.0;
};

std::uint64_t zigzag(std::int64_t value) {
    return value < 0 ? (2 * static_cast<std::uint64_t>(-value)) - 1 : 2 * static_cast<std::uint64_t>(value);
}

std::int64_t unzigzag(std::uint64_t value) {
    const auto half = static_cast<std::int64_t>((value + 1) / 2);
    return value % 2 == 1 ? -half : half;
}

template <class T, std::size_t Count>
unsigned place_in(const std::array<T, Count>& list, T value) {
    return static_cast<unsigned>(std::ranges::find(list, value) - list.begin());
}

class CommandPacker {
public:
    CommandPacker(Columns<std::string>& columns, const Scenario& scenario) : columns_(&columns), scenario_(&scenario) {}

    void put(Tick tick, const Command& command) {
        put_varint(columns_->waits, static_cast<std::uint64_t>(tick - std::exchange(tick_, tick)));
        const unsigned code =
            std::visit([this](const auto& alternative) { return this->code_of(alternative); }, command);
        columns_->codes += static_cast<char>(code);
        if (code == code_written) {
            Json step = Json::object();
            add_command(step, command, *scenario_);
            columns_->text += json_text(step) + "\n";
        }
    }

private:
    static unsigned code_of(const auto& /*other*/) { return code_written; }
    static unsigned code_of(const command::Interact& /*interact*/) { return code_interact; }
    static unsigned code_of(const command::Sprint& sprint) { return code_sprint + (sprint.held ? 1 : 0); }

    static unsigned code_of(const command::Switch& change) {
        return change.slot < link_slots ? code_switch + change.slot + (change.then_burst ? link_slots : 0)
                                        : code_written;
    }

    static unsigned code_of(const command::Act& act) {
        const unsigned action = place_in(link_actions, act.action);
        const bool fits = action < link_actions.size() && act.hold < link_holds;
        return fits ? code_act + action + (act.hold * unsigned{link_actions.size()}) : code_written;
    }

    unsigned code_of(const command::Move& move) {
        const int turn = move.heading - std::exchange(heading_, move.heading);
        columns_->turns += static_cast<char>((turn + command::headings) % command::headings);
        return code_move + place_in(link_gaits, move.gait);
    }

    unsigned code_of(const command::Tune& tune) {
        const double value = tune.value.value_or(any_number);
        const auto steps = std::ranges::find_if(steps_per_unit, [value](double each) {
            return std::abs(value) <= largest_slider_value && std::round(value * each) / each == value;
        });
        if (steps == steps_per_unit.end()) {
            return code_written;
        }
        const auto [slider, is_new] = sliders_.try_emplace(tune.key, sliders_.size(), 0.0);
        auto& [place, last] = slider->second;
        columns_->text += is_new ? tune.key + "\n" : "";
        put_varint(columns_->sliders,
                   (place * steps_per_unit.size()) + static_cast<std::size_t>(steps - steps_per_unit.begin()));
        put_varint(columns_->sliders, zigzag(std::llround(value * *steps) - std::llround(last * *steps)));
        last = value;
        return code_tune;
    }

    Columns<std::string>* columns_;
    const Scenario* scenario_;
    Tick tick_ = 0;
    std::uint8_t heading_ = 0;
    std::map<std::string, std::pair<std::size_t, double>> sliders_;
};

Tick take_wait(std::string_view& waits, Tick after) {
    const std::uint64_t wait = take_varint(waits, UINT32_MAX);
    if (wait > static_cast<std::uint64_t>(limits::replay_ticks - after)) {
        throw BadInput{{.cause = "this link is longer than the limit of 4 hours for a replay"}};
    }
    return after + static_cast<Tick>(wait);
}

class CommandUnpacker {
public:
    CommandUnpacker(Columns<std::string_view>& columns, const Scenario& scenario)
        : columns_(&columns), keys_(scenario) {}

    TimedCommand take() {
        tick_ = take_wait(columns_->waits, tick_);
        const auto code = static_cast<unsigned>(take_varint(columns_->codes, code_end - 1));
        Command command = quantised(command_of(code));
        if (code == code_tune) {
            const auto& [key, value] = std::get<command::Tune>(command);
            or_throw(check_value(*or_throw(find_tunable(known_, *keys_.scenario().catalog, key)), value.value()));
        } else if (code != code_written) {
            or_throw(check_command(keys_.scenario(), command));
        }
        return {.tick = tick_, .command = std::move(command)};
    }

private:
    Command command_of(unsigned code) {
        if (code >= code_act) {
            return command::Act{.action = link_actions[(code - code_act) % link_actions.size()],
                                .hold = static_cast<std::uint8_t>((code - code_act) / link_actions.size())};
        }
        if (code >= code_switch) {
            return command::Switch{.slot = static_cast<std::uint8_t>((code - code_switch) % link_slots),
                                   .then_burst = code - code_switch >= link_slots};
        }
        if (code >= code_move) {
            const std::uint64_t turn = take_varint(columns_->turns, command::headings - 1);
            heading_ = static_cast<std::uint8_t>((heading_ + turn) % command::headings);
            return command::Move{.gait = link_gaits[code - code_move], .heading = heading_};
        }
        if (code >= code_sprint) {
            return command::Sprint{.held = code > code_sprint};
        }
        if (code == code_written) {
            const Json step = or_throw(parse_json(take_line()));
            return command_from(action_of(Cursor(step), "tick"), keys_, known_);
        }
        return code == code_tune ? Command(take_tune()) : command::Interact{};
    }

    std::string_view take_line() {
        const std::string_view line = take_bytes(columns_->text, columns_->text.find('\n'));
        columns_->text.remove_prefix(1);
        return line;
    }

    command::Tune take_tune() {
        const std::uint64_t which = take_varint(columns_->sliders, ((sliders_.size() + 1) * steps_per_unit.size()) - 1);
        if (which / steps_per_unit.size() == sliders_.size()) {
            sliders_.push_back({.key = std::string(take_line())});
        }
        Slider& slider = sliders_[which / steps_per_unit.size()];
        const double steps = steps_per_unit[which % steps_per_unit.size()];
        const std::int64_t change = unzigzag(take_varint(columns_->sliders, std::uint64_t{1} << 53U));
        slider.value = (std::round(slider.value * steps) + static_cast<double>(change)) / steps;
        return {.key = slider.key, .value = slider.value};
    }

    Columns<std::string_view>* columns_;
    SpawnKeys keys_;
    KnownTunables known_;
    Tick tick_ = 0;
    std::uint8_t heading_ = 0;
    std::vector<Slider> sliders_;
};

void put_recording(std::string& payload, std::vector<std::size_t>& column_starts, const Recording& recording,
                   const Edition& edition) {
    Columns<std::string> columns;
    CommandPacker packer(columns, *recording.start.scenario);
    for (const TimedCommand& timed : recording.commands) {
        packer.put(timed.tick, with_todays_default(timed.command, edition));
    }
    // Digests do not compress, so a long fight keeps some, evenly spread and ending with the last.
    const std::size_t count = recording.digests.size();
    const std::size_t stride = (count / most_link_digests) + 1;
    Tick last = 0;
    for (std::size_t index = (count + stride - 1) % stride; index < count; index += stride) {
        const Digest& digest = recording.digests[index];
        put_varint(columns.digest_waits, static_cast<std::uint64_t>(digest.tick - std::exchange(last, digest.tick)));
        columns.digest_values += {static_cast<char>(digest.value), static_cast<char>(digest.value >> 8U)};
    }
    for (const std::string* column : columns.all()) {
        column_starts.push_back(payload.size());
        put_block(payload, *column);
    }
}

void take_recording(std::string_view& payload, Recording& recording, const Edition& edition) {
    Columns<std::string_view> columns;
    for (std::string_view* column : columns.all()) {
        *column = take_block(payload);
    }
    if (columns.codes.size() > limits::replay_commands) {
        throw BadInput{{.cause = "this link holds more than the limit of 500,000 commands"}};
    }
    CommandUnpacker unpacker(columns, *recording.start.scenario);
    recording.commands.reserve(columns.codes.size());
    while (!columns.codes.empty()) {
        TimedCommand& timed = recording.commands.emplace_back(unpacker.take());
        timed.command = with_edition_default(std::move(timed.command), edition);
        recording.length = std::max(recording.length, timed.tick);
    }
    or_throw(check_load(*recording.start.scenario, recording.commands));
    for (Tick last = 0; !columns.digest_waits.empty();) {
        const Tick tick = take_wait(columns.digest_waits, last);
        if (tick == std::exchange(last, tick) || tick > recording.length) {
            fail_damaged_link("its digests are out of order");
        }
        const std::string_view value = take_bytes(columns.digest_values, 2);
        recording.digests.push_back(
            {.tick = tick,
             .value = static_cast<std::uint16_t>(static_cast<unsigned char>(value[0]) +
                                                 (256 * static_cast<unsigned char>(value[1])))});
    }
    if (!std::ranges::all_of(columns.all(), &std::string_view::empty)) {
        fail_damaged_link("its columns do not fit together");
    }
}

Replay replay_in_link(std::string_view text, AssetList files, std::optional<std::int32_t> asked) {
    const std::string bytes = unpack_link(text);
    std::string_view payload = bytes;
    const Json outline = or_throw(parse_json(take_block(payload)));
    const Shared<Edition> recorded = edition_from(Cursor(outline), files);
    const Shared<Edition> edition = asked ? or_throw(find_edition(*asked, files)) : recorded;
    Replay replay = replay_outline_from(Cursor(outline), *edition, {});
    const auto take = [&](Recording& recording) {
        take_recording(payload, recording, *edition);
        if (edition->number != recorded->number) {
            recording.digests.clear();
        }
    };
    take(replay.recording);
    if (replay.pinned) {
        take(*replay.pinned);
    }
    if (!payload.empty()) {
        fail_damaged_link("it goes on after its end");
    }
    return replay;
}

}  // namespace

std::string write_link(const Replay& replay, std::string_view base, AssetList files) {
    const Shared<Edition> edition = *find_edition(replay.recording.start.scenario->catalog->edition, files);
    Json outline = Json::object();
    add_replay_outline(outline, replay, *edition);
    std::string payload;
    put_block(payload, json_text(outline));
    std::vector<std::size_t> column_starts;
    put_recording(payload, column_starts, replay.recording, *edition);
    if (replay.pinned) {
        put_recording(payload, column_starts, *replay.pinned, *edition);
    }
    return std::string(base.substr(0, base.find('#'))) + pack_link(payload, column_starts);
}

bool looks_like_link(std::string_view text) {
    const std::string_view start = without_leading_blanks(text);
    if (start.starts_with('{') || start.starts_with("//") || start.starts_with("/*")) {
        return false;
    }
    return start.starts_with("http://") || start.starts_with("https://") || has_link_fragment(start);
}

Result<Replay> read_link(std::string_view text, AssetList files) {
    return guarded([&] { return replay_in_link(text, files, std::nullopt); });
}

Result<Replay> read_link_in(std::string_view text, std::int32_t edition) {
    return guarded([&] { return replay_in_link(text, assets(), edition); });
}

}  // namespace campwatch
