#include "core/content/move_set_reader.hpp"
#include "core/json/json_values.hpp"

// A move set's postures, stances, shields, tactics and senses.
namespace campwatch {
namespace {

constexpr double fastest_enemy = 50.0;

std::optional<double> number_if_given(Cursor json, std::string_view key, double most) {
    return json.find(key).transform([most](Cursor given) { return given.number(0.0, most); });
}

Tick lifetime_of(Cursor json) { return json.whole_or("lasts", never, 1, longest_script_time); }

Tactics tactics_from(Cursor json) {
    json.allow_keys({"close_in", "strafe", "sideways", "flee", "rooted"});
    const auto band = [json](std::string_view key) {
        return json.has(key) ? std::optional(bounds_of(json, key, {}, longest_script_distance)) : std::nullopt;
    };
    Tactics tactics{.close_in = band("close_in"),
                    .strafe = band("strafe"),
                    .sideways = json.number_or("sideways", Tactics{}.sideways, 0.0, 1.0),
                    .rooted = json.flag_or("rooted", false)};
    if (const auto flee = json.find("flee")) {
        flee->allow_keys({"within", "distance", "cooldown"});
        const Cursor far = (*flee)["distance"];
        const double fixed = far.is_array() ? 0.0 : far.number(0.0, longest_script_distance);
        tactics.flee = {.within = (*flee)["within"].number(0.0, longest_script_distance),
                        .distance = bounds_of(*flee, "distance", {fixed, fixed}, longest_script_distance),
                        .cooldown = frames_of(*flee, "cooldown", 0)};
    }
    return tactics;
}

SenseRanges sense_ranges_from(Cursor json, const SenseRanges& usual) {
    return {.view = json.number_or("view", usual.view, 0.0, longest_script_distance),
            .field = json.number_or("field", usual.field, 0.0, 360.0),
            .hearing = json.number_or("hearing", usual.hearing, 0.0, longest_script_distance),
            .feel = json.number_or("feel", usual.feel, 0.0, longest_script_distance)};
}

Senses senses_from(std::optional<Cursor> json) {
    constexpr auto ranges = std::to_array<std::string_view>({"view", "field", "hearing", "feel"});
    constexpr double feel_asleep = 3.0;
    Senses senses;
    if (json) {
        allow_keys_of(*json, ranges, {"sitting", "asleep"});
        senses.awake = sense_ranges_from(*json, {});
    }
    const auto mode = [&](std::string_view key, const SenseRanges& usual) {
        const std::optional<Cursor> given = json ? json->find(key) : std::nullopt;
        if (given) {
            given->allow_keys(ranges);
        }
        return given ? sense_ranges_from(*given, usual) : usual;
    };
    const SenseRanges& awake = senses.awake;
    senses.sitting = mode("sitting", {awake.view / 2.0, awake.field, awake.hearing, awake.feel});
    senses.asleep = mode("asleep", {0.0, awake.field, 0.0, feel_asleep});
    return senses;
}

}  // namespace

Posture posture_from(Cursor json) {
    const auto flag = [json](std::string_view key) { return json.find(key).transform(&Cursor::flag); };
    Posture posture{.damage_taken = json.number_or("damage_taken", 1.0, 0.0, 100.0),
                    .poise_taken = json.number_or("poise_taken", 1.0, 0.0, 100.0),
                    .pace = json.number_or("pace", 1.0, 0.05, 20.0),
                    .health_floor = json.number_or("health_floor", 0.0, 0.0, 1.0),
                    .unfreezable = flag("unfreezable"),
                    .planted = flag("planted"),
                    .hidden = flag("hidden"),
                    .invisible = flag("invisible"),
                    .weak_point = flag("weak_point"),
                    .height = number_if_given(json, "height", longest_script_distance)};
    if (const auto resistance = json.find("resistance"); resistance && resistance->is_number()) {
        posture.resistance.values.fill(resistance->number(-10.0, 1000.0));
    } else {
        for (const CursorEntry& entry : json.entries_of("resistance")) {
            posture.resistance[element_of_key(entry)] = entry.value.number(-10.0, 1000.0);
        }
    }
    for (const Cursor element : json.items_of("immune")) {
        posture.immune[element_from(element)] = true;
    }
    return posture;
}

void read_stance_rule(DefinitionDraft& draft, const MoveSet& set, StanceRule& stance, Cursor json) {
    allow_keys_of(json, posture_keys, {"name", "tactics", "dazed", "lasts", "then", "on_end"});
    stance.posture = posture_from(json);
    stance.tactics = json.find("tactics").transform(tactics_from);
    stance.dazed = json.flag_or("dazed", false);
    stance.lasts = lifetime_of(json);
    if (const auto then = json.find("then")) {
        stance.then = static_cast<std::uint8_t>(row_of_key(*then, then->text(), "stance", set.stances));
    }
    stance.on_end = effects_of(draft, json, "on_end", draft.clock);
    if (stance.lasts == never && (json.has("then") || json.has("on_end"))) {
        json.fail(R"("then" and "on_end" need to know how long it "lasts")");
    }
}

void read_shield_rule(DefinitionDraft& draft, ShieldRule& shield, Cursor json) {
    allow_keys_of(json, posture_keys,
                  {"name", "element", "gauge", "at_start", "type", "arc", "gauge_needed", "blunt", "blunt_hits_needed",
                   "wear", "lasts", "decays", "on_break", "on_end"});
    shield.costs = shield_costs_from(json, json.name_or("element", Element::Physical, element_names));
    shield.blunt_wear = json.number_or("blunt", 0.0, 0.0, 100.0);
    shield.damage_wear = json.number_or("wear", 0.0, 0.0, 1000.0);
    shield.stops_damage = json.name_or("type", true, std::to_array<std::string_view>({"armour", "shield"}));
    shield.at_start = json.flag_or("at_start", false);
    shield.arc = json.number_or("arc", shield.arc, 0.0, 360.0);
    shield.lasts = lifetime_of(json);
    shield.decays = json.flag_or("decays", false);
    shield.posture = posture_from(json);
    shield.on_break = effects_of(draft, json, "on_break", draft.clock);
    shield.on_end = effects_of(draft, json, "on_end", draft.clock);
    if (shield.lasts == never && (shield.decays || json.has("on_end"))) {
        json.fail(R"("decays" and "on_end" need to know how long it "lasts")");
    }
}

void read_habits(MoveSet& set, Cursor json) {
    set.tactics = json.find("tactics").transform(tactics_from).value_or(Tactics{});
    set.senses = senses_from(json.find("senses"));
    if (const auto wander = json.find("wander")) {
        wander->allow_keys({"radius", "step", "rest"});
        set.wander = {.radius = wander->number_or("radius", set.wander.radius, 0.0, longest_script_distance),
                      .step = bounds_of(*wander, "step", set.wander.step, longest_script_distance),
                      .rest = random_wait_of(*wander, "rest", set.wander.rest)};
    }
    set.territory = number_if_given(json, "territory", 2.0 * longest_script_distance);
    set.walk_speed = number_if_given(json, "walk_speed", fastest_enemy);
    set.run_speed = number_if_given(json, "run_speed", fastest_enemy);
    set.turn_speed = json.number_or("turn_speed", set.turn_speed, 0.0, 36'000.0);
}

}  // namespace campwatch
