#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "core/content/edition.hpp"
#include "core/drivers/gcsim_stats.hpp"
#include "core/imports/import_arithmetic.hpp"
#include "core/imports/import_member.hpp"
#include "core/json/json_cursor.hpp"
#include "core/model/names.hpp"
#include "core/model/utf8.hpp"

namespace campwatch {
namespace {

constexpr std::size_t most_config_targets = 1000;
constexpr double gcsim_stamina = 240.0;
// Options that concern only how gcsim runs its own batch, or that it ignores itself.
constexpr auto runner_options =
    std::to_array<std::string_view>({"iteration", "workers", "debug", "mode", "attack_delay", "charge_delay",
                                     "aim_delay", "skill_delay", "burst_delay", "dash_delay", "jump_delay"});

// `lvl=80/90`, `talent=6,8,8`, `weapon="thecatch"`, `type=dummy[hp_mult=1]` or `+params=[start_energy=0]`.
struct ConfigSetting {
    Token key;
    std::vector<double> numbers;
    std::string_view word;
    std::vector<std::pair<std::string_view, double>> parameters;
};

bool says_false(const ConfigSetting& option) {
    return same_name(option.word, "false") || option.numbers == std::vector{0.0};
}

class ConfigReader {
public:
    ConfigReader(std::string_view text, const Edition& edition)
        : edition_(edition), catalog_(edition.catalog), tokens_(text) {
        team_.text = text;
        team_.edition = edition.number;
    }

    Result<ForeignTeam> read() {
        set_value(team_.tuning, "party.stamina", gcsim_stamina);
        for (bool at_statement = true; !tokens_.at_end();) {
            const Token& first = tokens_.peek();
            if (at_statement && read_setup()) {
                team_.cuts.push_back({.begin = first.offset, .end = end_of(tokens_.previous())});
            } else {
                tokens_.take();
                at_statement = first.text == ";" || first.text == "{" || first.text == "}";
            }
        }
        finish();
        if (tokens_.error()) {
            return std::unexpected(*tokens_.error());
        }
        if (team_.members.empty()) {
            return failure("",
                           "this config has no characters; it needs a line like: bennett char lvl=90/90 talent=9,9,9;");
        }
        return std::move(team_);
    }

private:
    // Says whether the next statement was one that is not part of the action list.
    bool read_setup() {
        if (tokens_.peek().type != TokenType::Name || tokens_.peek(1).type != TokenType::Name) {
            return false;
        }
        if (tokens_.accept("options")) {
            for_each_setting([this](const ConfigSetting& option) { read_option(option); });
        } else if (tokens_.sees("target")) {
            read_target();
        } else if (tokens_.accept("active")) {
            active_ = tokens_.take();
        } else if (tokens_.sees("char", 1)) {
            read_character();
        } else if (tokens_.sees("add", 1)) {
            read_addition();
        } else {
            return false;
        }
        tokens_.end_statement();
        return true;
    }

    // Settings

    ConfigSetting read_setting() {
        tokens_.accept("+");
        ConfigSetting setting{.key = tokens_.take()};
        tokens_.expect("=");
        const TokenType type = tokens_.peek().type;
        if (type == TokenType::Name || type == TokenType::Quoted) {
            setting.word = unquoted(tokens_.take());
        } else if (!tokens_.sees("[")) {
            // Only in a level is a slash no division. A comma may also stand between settings.
            const bool is_level = setting.key.text == "lvl";
            do {
                setting.numbers.push_back(is_level ? tokens_.expect_number() : read_arithmetic(tokens_));
            } while (tokens_.accept("/") || (tokens_.accept(",") && starts_arithmetic(tokens_.peek())));
        }
        if (tokens_.accept("[")) {
            while (tokens_.peek().type == TokenType::Name) {
                const std::string_view key = tokens_.take().text;
                tokens_.expect("=");
                setting.parameters.emplace_back(key, read_arithmetic(tokens_));
                tokens_.accept(",");
            }
            tokens_.expect("]");
        }
        return setting;
    }

    void for_each_setting(const auto& use) {
        while (tokens_.sees("+") || (tokens_.peek().type == TokenType::Name && tokens_.sees("=", 1))) {
            use(read_setting());
            tokens_.accept(",");
        }
    }

    // The setting's number at `index`, of `count` in all.
    double number(const ConfigSetting& setting, double least, double most, std::size_t index = 0,
                  std::size_t count = 1) {
        if (setting.numbers.size() != count) {
            tokens_.fail(setting.key, mention(setting.key) + " needs " +
                                          (count == 1 ? "one number" : std::to_string(count) + " numbers"));
        } else if (setting.numbers[index] < least || setting.numbers[index] > most) {
            tokens_.fail(setting.key, mention(setting.key) + " must be from " + number_text(least) + " to " +
                                          number_text(most) + ", not " + number_text(setting.numbers[index]));
        }
        return tokens_.error() ? least : setting.numbers[index];
    }

    std::int32_t whole(const ConfigSetting& setting, std::int32_t least, std::int32_t most, std::size_t index = 0,
                       std::size_t count = 1) {
        const double value = number(setting, least, most, index, count);
        if (value != std::floor(value)) {
            tokens_.fail(setting.key, mention(setting.key) + " must be a whole number");
        }
        return static_cast<std::int32_t>(value);
    }

    void refuse_key(const ConfigSetting& setting, std::initializer_list<std::string_view> known) {
        tokens_.fail(setting.key, unknown_name("setting", setting.key.text, known));
    }

    // "80/90" is a level and its cap, which gives the ascension.
    std::pair<std::int32_t, std::int32_t> level_and_ascension(const ConfigSetting& setting) {
        const std::size_t count = setting.numbers.size() == 1 ? 1 : 2;
        const std::int32_t level = whole(setting, 1, highest_foreign_level, 0, count);
        const std::int32_t cap = whole(setting, 1, highest_foreign_level, count - 1, count);
        if (level > cap) {
            tokens_.fail(setting.key, "level " + std::to_string(level) + " is over its cap of " + std::to_string(cap));
        }
        return {level, least_ascension(std::min(cap, level_caps.back()))};
    }

    // Options and targets

    bool is_switched_off(const ConfigSetting& option) {
        if (!option.word.empty() && !same_name(option.word, "true") && !same_name(option.word, "false")) {
            team_.notes.push_back("the option " + std::string(option.key.text) + " takes true or false; \"" +
                                  std::string(option.word) + "\" is read as true");
        }
        return says_false(option);
    }

    void read_option(const ConfigSetting& option) {
        constexpr std::int32_t longest_swap_delay = 60;
        const std::string key(option.key.text);
        constexpr std::int32_t human_swap_delay = 8;
        if (key == "swap_delay" || (key == "frame_defaults" && option.word == "human")) {
            const std::int32_t frames = key == "swap_delay" ? whole(option, 0, longest_swap_delay) : human_swap_delay;
            set_value(team_.tuning, "party.switch_time", frames > 1 ? std::optional(to_seconds(frames)) : std::nullopt);
        } else if (key == "ignore_burst_energy") {
            set_value(team_.tuning, "party.free_bursts", is_switched_off(option) ? std::nullopt : std::optional(1.0));
        } else if (key == "hitlag") {
            set_value(team_.tuning, "kit.hitlag", is_switched_off(option) ? std::optional(0.0) : std::nullopt);
        } else if (key == "defhalt") {
            set_value(team_.tuning, "kit.defence_halt", is_switched_off(option) ? std::optional(0.0) : std::nullopt);
        } else if (key == "duration") {
            const double duration = number(option, 0.0, to_seconds(limits::replay_ticks));
            const std::string seconds = number_text(duration);
            team_.duration = duration > 0.0 ? to_ticks(duration) : team_.duration;
            team_.notes.push_back("a scenario has no fixed end; the config's duration is " + seconds + " s");
        } else if (std::ranges::contains(runner_options, key)) {
            team_.notes.push_back("the option " + key + " is for gcsim's own runs, and is not used");
        } else if (says_false(option)) {
            team_.notes.push_back("the option " + key + " is not known, and is not used");
        } else {
            team_.losses.push_back("the option " + key);
        }
    }

    // A type replaces what came before it on the line, but for the level and the place.
    void read_target_type(ForeignTarget& target, const ConfigSetting& setting) {
        constexpr double dummy_hp = 562'949'953'421'311.0;
        constexpr double abyss_hp_factor = 2.5;
        const bool is_dummy = setting.word == "dummy";
        const Result<std::uint32_t> found =
            find_kind(*catalog_, is_dummy ? std::to_string(training_target_kind) : setting.word);
        if (!found) {
            team_.target_losses.push_back("the target type " + std::string(setting.word));
            return;
        }
        if (target.level == 0) {
            tokens_.fail(setting.key, "a target's level must come before its type");
            return;
        }
        const Kind& kind = catalog_->kinds[*found];
        SpawnOverrides& own = target.overrides;
        double hp_factor = abyss_hp_factor;
        bool has_drops = !is_dummy;
        for (const auto& [key, value] : setting.parameters) {
            hp_factor = key == "hp_mult" && value > 0.0 ? value : hp_factor;
            has_drops = has_drops && (key != "particles" || value != 0.0);
            if (key != "hp_mult" && key != "particles") {
                team_.notes.push_back("the target's parameter " + std::string(key) +
                                      " is not used; only hp_mult and particles are");
            }
        }
        std::ranges::copy(kind.resistance.values, own.resistance.values.begin());
        own.hp = is_dummy ? dummy_hp : std::clamp(stat_at(*catalog_, kind.hp, target.level) * hp_factor, 1.0, dummy_hp);
        own.freeze_resistance = kind.freeze_resistance > 0.0 ? std::optional(kind.freeze_resistance) : std::nullopt;
        own.drops = has_drops ? std::optional(ParticleDrops{.element = kind.element, .at = kind.energy}) : std::nullopt;
    }

    void read_particle_drops(ParticleDrops& drops, const ConfigSetting& setting) {
        constexpr std::int32_t most_at_once = 1000;
        if (setting.key.text == "particle_threshold") {
            const double damage = number(setting, 0.0, any_number);
            drops = {.every = damage > 0.0 ? std::max(damage, 1.0) : 0.0, .particles = drops.particles};
        } else if (setting.key.text == "particle_drop_count") {
            drops.particles = whole(setting, 0, most_at_once);
        } else if (const std::optional<std::size_t> element = find_name(element_names, setting.word)) {
            drops.element = static_cast<Element>(*element);
        } else if (setting.word != "none") {
            tokens_.fail(setting.key, unknown_name("element", setting.word, element_names));
        }
    }

    // In gcsim these add up: `resist=0.1 pyro=0.4` is 50% to Pyro.
    void add_resistance(std::span<std::optional<double>> resistances, const ConfigSetting& setting) {
        constexpr double most_resistance = 5.0;
        const double amount = number(setting, -most_resistance, most_resistance);
        for (std::optional<double>& resistance : resistances) {
            *resistance += amount;
        }
    }

    void read_target_setting(ForeignTarget& target, const ConfigSetting& setting) {
        constexpr double most_radius = 100.0;
        constexpr double farthest = limits::position_metres / 2.0;
        const std::string_view key = setting.key.text;
        if (key == "lvl") {
            target.level = whole(setting, 1, limits::enemy_level);
        } else if (key == "resist") {
            add_resistance(target.overrides.resistance.values, setting);
        } else if (const std::optional<std::size_t> element = find_name(element_names, key)) {
            add_resistance({&target.overrides.resistance.values[*element], 1}, setting);
        } else if (key == "pos") {
            target.position.x = number(setting, -farthest, farthest, 0, 2);
            target.position.y = number(setting, -farthest, farthest, 1, 2);
        } else if (key == "radius") {
            // gcsim takes 0 for no radius given.
            const double radius = number(setting, 0.0, most_radius);
            target.overrides.radius = radius > 0.0 ? std::optional(radius) : std::nullopt;
        } else if (key == "type") {
            read_target_type(target, setting);
        } else if (key == "hp") {
            // Configs write a row of nines for a target that is not to die.
            const double hp = std::min(number(setting, 0.0, std::numeric_limits<double>::max()), any_number);
            target.overrides.hp = hp >= 1.0 ? std::optional(hp) : std::nullopt;
        } else if (key == "freeze_resist") {
            target.overrides.freeze_resistance = std::min(number(setting, 0.0, any_number), 1.0);
        } else if (key == "particle_threshold" || key == "particle_drop_count" || key == "particle_element") {
            read_particle_drops(target.overrides.drops ? *target.overrides.drops : target.overrides.drops.emplace(),
                                setting);
        } else {
            refuse_key(setting, {"lvl", "resist", "pos", "radius", "type", "hp", "freeze_resist", "particle_threshold",
                                 "particle_drop_count", "particle_element"});
        }
    }

    void read_target() {
        const Token& first = tokens_.take();
        if (team_.targets.size() == most_config_targets) {
            tokens_.fail(first, "there are more targets than the limit of " + std::to_string(most_config_targets));
        }
        ForeignTarget& target = team_.targets.emplace_back(0);
        target.overrides.resistance.values.fill(0.0);
        for_each_setting([&](const ConfigSetting& setting) { read_target_setting(target, setting); });
        if (target.level == 0) {
            tokens_.fail(first, "a target needs a level, such as lvl=100");
        }
    }

    // Characters

    // Lines about a character may come in any order, so the first of them makes the member.
    std::size_t member_called(const Token& name) {
        const Result<std::size_t> known = find_member(team_, name.text);
        if (known) {
            return *known;
        }
        if (team_.members.size() == team_size) {
            tokens_.fail(name, mention(name) + " would be a fifth character, and a team has at most four");
        }
        team_.members.push_back(foreign_member(*catalog_, name.text));
        undeclared_.emplace_back(name);
        return team_.members.size() - 1;
    }

    static void read_own_parameter(ForeignMember& member, std::string_view key, double value) {
        if (key == "start_energy") {
            member.build.energy = std::max(value, 0.0);
        } else if (key == "start_hp%") {
            member.build.hp_share = value > 0.0 ? std::min(value / 100.0, 1.0) : 1.0;
        } else if (key == "start_hp") {
            member.start_hp = std::max(value, 0.0);
        } else {
            std::erase_if(member.build.options, [key](const KitOption& old) { return old.key == key; });
            member.build.options.push_back({std::string(key), value});
        }
    }

    // They replace any from before. Given both, `start_hp` adds to `start_hp%`.
    static void read_own_parameters(ForeignMember& member, const ConfigSetting& setting) {
        std::erase_if(member.build.options,
                      [](const KitOption& option) { return !option.key.contains('.'); });  // not gear's
        member.build.energy.reset();
        member.build.hp_share = 1.0;
        member.start_hp = 0.0;
        bool has_share = false;
        for (const auto& [key, value] : setting.parameters) {
            read_own_parameter(member, key, value);
            has_share = has_share || (key == "start_hp%" && value > 0.0);
        }
        if (member.start_hp > 0.0 && !has_share) {
            member.build.hp_share = 0.0;
        }
    }

    void read_character() {
        const Token& name = tokens_.take();
        tokens_.take();
        const std::size_t index = member_called(name);
        ForeignMember& member = team_.members[index];
        // A second line changes what it names.
        bool has_level = !std::exchange(undeclared_[index], std::nullopt);
        for_each_setting([&](const ConfigSetting& setting) {
            const std::string_view key = setting.key.text;
            if (key == "lvl") {
                const auto [level, ascension] = level_and_ascension(setting);
                set_foreign_level(*catalog_, member, level, ascension);
                has_level = true;
            } else if (key == "cons") {
                member.constellation = whole(setting, 0, most_constellation);
            } else if (key == "talent") {
                const auto rank = [&](std::size_t place) { return whole(setting, 1, most_talent_level, place, 3); };
                member.build.talents = {rank(0), rank(1), rank(2)};
            } else if (key == "params") {
                read_own_parameters(member, setting);
            } else if (key.starts_with("start_")) {
                read_own_parameter(member, key, number(setting, -1.0, limits::position_metres));
            } else {
                refuse_key(setting, {"lvl", "cons", "talent", "params"});
            }
        });
        if (!has_level) {
            tokens_.fail(name, member.name + " needs a level, such as lvl=90/90");
        }
    }

    static void read_gear_parameters(ForeignMember& member, std::string_view prefix, const ConfigSetting& setting) {
        for (const auto& [key, value] : setting.parameters) {
            read_own_parameter(member, std::string(prefix).append(key), value);
        }
    }

    void read_weapon(ForeignMember& member) {
        const ConfigSetting name = read_setting();
        HeldWeapon weapon{.level = 0};
        for_each_setting([&](const ConfigSetting& setting) {
            if (setting.key.text == "lvl") {
                std::tie(weapon.level, weapon.ascension) = level_and_ascension(setting);
            } else if (setting.key.text == "refine") {
                weapon.refinement = whole(setting, 1, most_refinement);
            } else if (setting.key.text == "params") {
                read_gear_parameters(member, weapon_option_prefix, setting);
            } else {
                refuse_key(setting, {"lvl", "refine", "params"});
            }
        });
        if (weapon.level == 0) {
            tokens_.fail(name.key, "a weapon needs a level, such as lvl=90/90");
        }
        give_foreign_weapon(*catalog_, member, name.word, weapon);
    }

    void read_set(ForeignMember& member) {
        const ConfigSetting name = read_setting();
        std::optional<std::int32_t> pieces;
        for_each_setting([&](const ConfigSetting& setting) {
            if (setting.key.text == "count") {
                pieces = whole(setting, 0, artifact_slots);
            } else if (setting.key.text == "params") {
                read_gear_parameters(member, set_option_prefix, setting);
            } else {
                refuse_key(setting, {"count", "params"});
            }
        });
        if (!pieces) {
            tokens_.fail(name.key, "a set needs a count, such as count=4");
        }
        // A later line for a set replaces its count.
        std::erase_if(member.build.sets,
                      [&](const WornSet& worn) { return find_artifact_set(*catalog_, name.word) == worn.set; });
        give_foreign_pieces(*catalog_, member, name.word, pieces.value_or(0));
    }

    void read_random_artifacts(ForeignMember& member) {
        constexpr auto slots = std::to_array<std::string_view>({"sand", "goblet", "circlet"});
        constexpr std::int32_t rarity = 5;
        const Token& first = tokens_.previous();
        std::array<std::optional<Stat>, slots.size()> chosen;
        for_each_setting([&](const ConfigSetting& setting) {
            if (const std::optional<std::size_t> slot = find_name(slots, setting.key.text)) {
                chosen[*slot] = find_gcsim_stat(setting.word);
            } else if (setting.key.text == "rarity") {
                whole(setting, rarity, rarity);
            } else {
                refuse_key(setting, {"rarity", "sand", "goblet", "circlet"});
            }
        });
        member.build.random_substats = {Stat::Hp, Stat::Atk};
        for (const std::optional<Stat>& main : chosen) {
            if (!main || !best_main_stat(*main)) {
                tokens_.fail(first, "random artifacts need three main stats, such as sand=er goblet=pyro% circlet=cr");
                return;
            }
            member.build.random_substats.push_back(*main);
        }
    }

    std::optional<double> best_main_stat(Stat stat) {
        if (!artifact_table_) {
            artifact_table_ = or_throw(parse_json(asset_at(edition_.assets, "data/artifact_stats.json").value().text));
        }
        return main_stat_values(Cursor(*artifact_table_), stat).transform([](Cursor values) {
            return values.items().back().items().back().number();
        });
    }

    // Random artifacts take the place of every other line of stats.
    void wear_random_artifacts(Build& build) {
        build.stats = build.random_substats.empty() ? build.stats : Stats{};
        for (const Stat main : build.random_substats) {
            build.stats[main] += best_main_stat(main).value_or(0.0);
        }
    }

    void add_stat(ForeignMember& member, Stat stat, const ConfigSetting& setting) {
        constexpr double largest = 1e6;
        constexpr double largest_likely_fraction = 5.0;
        const double amount = number(setting, -largest, largest);
        member.build.stats[stat] += amount;
        if (amount > largest_likely_fraction && is_fraction(stat)) {
            member.notes.push_back(std::string(setting.key.text) + " is a fraction, so " + number_text(amount) +
                                   " is read as " + number_text(amount * 100.0) + "%");
        }
    }

    void read_stats(ForeignMember& member) {
        if (tokens_.accept("random")) {
            read_random_artifacts(member);
        }
        for_each_setting([&](const ConfigSetting& setting) {
            if (const std::optional<Stat> stat = find_gcsim_stat(setting.key.text)) {
                add_stat(member, *stat, setting);
            } else if (setting.key.text == "atkspd%") {
                add_stat(member, Stat::AttackSpeed, setting);
            } else if (setting.key.text != "label") {
                std::array<std::string_view, gcsim_stats.size()> names;
                std::ranges::transform(gcsim_stats, names.begin(), [](const auto& row) { return row.first; });
                tokens_.fail(setting.key, unknown_name("stat", setting.key.text, names));
            }
        });
    }

    void read_addition() {
        ForeignMember& member = team_.members[member_called(tokens_.take())];
        tokens_.take();
        if (tokens_.sees("weapon")) {
            read_weapon(member);
        } else if (tokens_.sees("set")) {
            read_set(member);
        } else if (tokens_.accept("stats")) {
            read_stats(member);
        } else {
            tokens_.fail(tokens_.peek(), "expected weapon, set or stats, but found " + mention(tokens_.peek()));
        }
    }

    void finish() {
        for (ForeignMember& member : team_.members) {
            wear_random_artifacts(member.build);
        }
        for (const std::optional<Token>& name : undeclared_) {
            if (name) {
                tokens_.fail(*name, mention(*name) + " has no \"char\" line");
            }
        }
        if (catalog_->compat.no_hitlag && find_setting(team_.tuning, "kit.hitlag") != 0.0) {
            team_.losses.emplace_back("hitlag, which gcsim has unless hitlag=false");
        }
        if (active_) {
            const Result<std::size_t> member = find_member(team_, active_->text);
            team_.active = member.value_or(0);
            if (!member) {
                tokens_.fail(*active_, member.error().cause);
            }
        }
    }

    const Edition& edition_;
    Shared<Catalog> catalog_;
    TokenReader tokens_;
    ForeignTeam team_;
    std::vector<std::optional<Token>> undeclared_;  // beside the members: the first mention of one with no `char` yet
    std::optional<Token> active_;
    std::optional<Json> artifact_table_;
};

}  // namespace

Result<ForeignTeam> read_gcsim(std::string_view text) { return read_gcsim_in(text, *builtin_edition()); }

Result<ForeignTeam> read_gcsim_in(std::string_view text, const Edition& edition) {
    if (team_format_of(text) == TeamFormat::Good) {
        return failure("", "this is a GOOD export, not a gcsim config");
    }
    if (text.contains('\0')) {
        return failure("", std::string(not_utf8));
    }
    // Judge the text that a scenario will store, where bytes that are not UTF-8 have become U+FFFD.
    const Result<Json> stored = parse_json(json_text(text));
    if (!stored) {
        return std::unexpected(stored.error());
    }
    // Whatever follows counts lines by their line feeds.
    std::string lines = *stored->as<std::string>();
    for (std::size_t at = lines.find('\r'); at != std::string::npos; at = lines.find('\r', at + 1)) {
        lines[at] = lines[at + 1] == '\n' ? '\r' : '\n';
    }
    return ConfigReader(lines, edition).read();
}

}  // namespace campwatch
