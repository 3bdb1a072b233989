#include <algorithm>

#include "core/content/definition_reader.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

constexpr std::size_t most_effects = 4096;
constexpr std::int32_t most_effect_rounds = 1000;
constexpr double usual_pick_range = 20.0;

struct VerbForm {
    Verb verb;
    std::array<std::string_view, 6> extras;
};

constexpr auto verb_forms = std::to_array<VerbForm>({
    {Verb::Hit, {"flight", "turn", "ahead"}},
    {Verb::Summon, {"lasts", "longer"}},
    {Verb::Dismiss, {}},
    {Verb::Status, {"who", "lasts", "longer", "stacks", "shield"}},
    {Verb::Consume, {"who", "stacks"}},
    {Verb::Extend, {"by", "who"}},
    {Verb::Heal, {"who", "bonus"}},
    {Verb::Drain, {"who"}},
    {Verb::Particles, {"element", "flight"}},
    {Verb::Energy, {"who"}},
    {Verb::Stamina, {}},
    {Verb::Shorten, {"who", "by"}},
    {Verb::Cancel, {}},
    {Verb::Aura, {"on", "lasts"}},
    {Verb::Absorb, {"on", "circle", "fan", "box", "ahead", "right"}},
    {Verb::Run, {}},
    {Verb::Set, {"who"}},
    {Verb::Prevent, {}},
    {Verb::Bond, {"who"}},
    {Verb::Signal, {"amount"}},
    {Verb::Cooldown, {"lasts"}},
    {Verb::Wear, {"by"}},
    {Verb::GatherShards, {}},
    {Verb::Combo, {}},
    {Verb::Switch, {}},
    {Verb::Revive, {"who"}},
    {Verb::Boost, {}},
    {Verb::Spawn, {}},
    {Verb::Stance, {}},
    {Verb::Raise, {"gauge"}},
    {Verb::Lower, {}},
    {Verb::Start, {}},
});

constexpr auto common_effect_keys = std::to_array<std::string_view>(
    {"at",     "every",   "times",         "while",        "clock", "cancellable", "restarts",  "if",
     "else",   "lockout", "lockout_clock", "once",         "from",  "pick",        "of",        "range",
     "around", "where",   "most",          "with_element", "let",   "do",          "after_hits"});

constexpr auto clock_names = std::to_array<std::string_view>({"world", "own", "target", "active", "member"});

std::string_view key_of(Verb verb) { return verb_names[std::to_underlying(verb)]; }

// Checks the keys on the way.
Verb verb_of(Cursor json) {
    std::vector<std::string_view> keys(common_effect_keys.begin(), common_effect_keys.end());
    const VerbForm* found = nullptr;
    for (const VerbForm& form : verb_forms) {
        keys.push_back(key_of(form.verb));
        if (json.has(keys.back()) && found != nullptr) {
            json.fail("an effect does one thing, but this has both \"" + std::string(key_of(found->verb)) +
                      "\" and \"" + std::string(keys.back()) + "\"");
        }
        found = json.has(keys.back()) ? &form : found;
    }
    if (found != nullptr) {
        keys.insert(keys.end(), found->extras.begin(), std::ranges::find(found->extras, ""));
    }
    json.allow_keys(keys);
    if (found == nullptr && !json.has("do") && !json.has("pick")) {
        json.fail(R"(this effect does nothing: give it a "hit", "summon", "status" or the like, or a list to "do")");
    }
    return found != nullptr ? found->verb : Verb::Group;
}

StatusId summon_id_from(Cursor key, const Definition& definition) {
    return definition.summons[row_of_key(key, key.text(), "summon", definition.summons)].id;
}

Anchor site_of(Cursor json, Anchor fallback) {
    constexpr auto sites = std::to_array<std::string_view>({"player", "summon"});
    return json.name_or("on", fallback == Anchor::Summon, sites) ? Anchor::Summon : Anchor::Player;
}

void read_absorption(Effect& effect, Cursor json) {
    for (const Cursor element : json["absorb"].items(1, element_names.size())) {
        effect.priority.push_back(element.name<Element>("element", element_names));
    }
    effect.anchor = site_of(json, Anchor::Summon);
    read_shape(effect.shape, json);
}

void read_variable_changes(Effect& effect, Cursor changes, const Definition& definition) {
    for (const auto& [key, value] : changes.entries()) {
        const auto slot = static_cast<std::uint8_t>(row_of_key(value, key, "variable", definition.variables));
        if (definition.variables[slot].option) {
            value.fail("only a build can set an option");
        }
        effect.assignments.push_back({slot, expression_from(value, definition)});
    }
}

void read_subject(Effect& effect, Cursor json, Cursor subject, const Definition& definition) {
    switch (effect.verb) {
        case Verb::Hit:
            effect.subject = row_of_key(subject, subject.text(), "hit", definition.hits);
            effect.turn = expression_of(json, "turn", definition);
            effect.ahead = expression_of(json, "ahead", definition);
            break;
        case Verb::Summon:
            effect.subject = row_of_key(subject, subject.text(), "summon", definition.summons);
            break;
        case Verb::Dismiss: {
            if (definition.is_move_set) {
                effect.subject = move_set_subject(subject, effect.verb, definition);
                break;
            }
            const bool itself =
                subject.text() == "this" && !std::ranges::contains(definition.summons, "this", &SummonRule::key);
            effect.id = itself ? 0 : summon_id_from(subject, definition);
            break;
        }
        case Verb::Status:
        case Verb::Consume:
            effect.subject = row_of_key(subject, subject.text(), "status", definition.statuses);
            effect.amount = expression_of(json, "stacks", definition);
            break;
        case Verb::Extend:
            effect.id = id_of_key(subject, subject.text(), definition);
            effect.amount = expression_from(json["by"], definition);
            break;
        case Verb::Signal:
            effect.id = shared_status_id(subject.text());
            effect.amount = expression_of(json, "amount", definition);
            break;
        case Verb::Wear:
            effect.subject =
                subject.name<std::uint16_t>("aura", std::span(aura_names).first(std::to_underlying(Aura::Frozen)));
            effect.amount = expression_from(json["by"], definition);
            break;
        case Verb::Cooldown:
        case Verb::Shorten:
            effect.subject =
                std::to_underlying(ActionType::Skill) +
                subject.name<std::uint16_t>("cooldown", std::to_array<std::string_view>({"skill", "burst"}));
            effect.amount = effect.verb == Verb::Shorten ? expression_of(json, "by", definition)
                                                         : expression_from(json["lasts"], definition);
            break;
        case Verb::Cancel:
            effect.cancel = cancel_frames_from(subject, 0);
            break;
        case Verb::Absorb:
            read_absorption(effect, json);
            break;
        case Verb::Run:
            effect.subject = row_of_key(subject, subject.text(), "routine", definition.routines);
            break;
        case Verb::Spawn:
        case Verb::Stance:
        case Verb::Raise:
        case Verb::Lower:
        case Verb::Start:
            effect.subject = move_set_subject(subject, effect.verb, definition);
            effect.amount = expression_of(json, "gauge", definition);
            break;
        case Verb::Set:
            read_variable_changes(effect, subject, definition);
            break;
        case Verb::Boost:
            effect.assignments = hit_terms_from(subject, definition);
            break;
        default:
            effect.amount = expression_from(subject, definition);
            effect.anchor = site_of(json, Anchor::Player);
    }
}

void read_receivers(Effect& effect, Cursor who, const Definition& definition) {
    effect.who = who.name<Who>("receiver", who_names);
    if (effect.verb == Verb::Set && std::ranges::any_of(effect.assignments, [&](const Assignment& change) {
            return definition.variables[change.slot].sharing != Sharing::Member;
        })) {
        who.fail(R"(only a variable with "shared": "member" can be set for another)");
    }
    const bool of_status = effect.verb == Verb::Status || effect.verb == Verb::Consume;
    if (!definition.is_move_set &&
        (effect.who == Who::Enemy) != (of_status && definition.statuses[effect.subject].who == Who::Enemy)) {
        who.fail(effect.who == Who::Enemy ? "this is for members" : "this status is for enemies");
    }
}

// True goes by the clock.
Restarts restarts_of(Cursor json, TimeOf clock) {
    if (const auto given = json.find("restarts"); given && given->is_text()) {
        return given->name("scope", std::to_array<std::string_view>({"target", "member"})) == 0 ? Restarts::ByTarget
                                                                                                : Restarts::ByMember;
    }
    if (!json.flag_or("restarts", false)) {
        return Restarts::Never;
    }
    return clock == TimeOf::Target   ? Restarts::ByTarget
           : clock == TimeOf::Member ? Restarts::ByMember
                                     : Restarts::Always;
}

Timing timing_of(Cursor json, const Definition& definition, TimeOf clock) {
    Timing timing{.lasts_while = expression_of(json, "while", definition),
                  .clock = json.name_or("clock", clock, clock_names),
                  .cancellable = json.flag_or("cancellable", false)};
    timing.after_hits = json.flag_or("after_hits", false);
    timing.restarts = restarts_of(json, timing.clock);
    if (const auto every = json.find("every")) {
        timing.every = every->is_text()
                           ? expression_from(*every, definition)
                           : Expression{{.number = static_cast<double>(every->whole(1, longest_script_time))}};
    }
    timing.times = json.whole_or("times", timing.every.empty() ? 1 : 0, 1, most_effect_rounds);
    return timing;
}

Selection selection_of(Cursor json, const Definition& definition) {
    constexpr auto picks = std::to_array<std::string_view>(
        {"none", "primary", "nearest", "random", "each", "player", "members", "summons", "constructs"});
    Selection selection{
        .pick = json.name_or("pick", Pick::None, picks),
        .range = json.number_or("range", usual_pick_range, 0.0, longest_script_distance),
        .around_target = json.name_or("around", false, std::to_array<std::string_view>({"self", "target"})),
        .where = expression_of(json, "where", definition)};
    const bool takes_all = selection.pick == Pick::Each || selection.pick >= Pick::Members;
    selection.most = json.whole_or<std::uint32_t>("most", takes_all ? UINT32_MAX : 1, 1);
    if (selection.pick == Pick::Summons) {
        selection.summons = summon_id_from(json["of"], definition);
    } else if (json.has("of")) {
        json["of"].fail(R"(this goes with "pick": "summons")");
    }
    for (const std::string_view key : {"around", "where", "most"}) {
        if (selection.pick == Pick::None && json.has(key)) {
            json[key].fail(R"(this needs a "pick")");
        }
    }
    return selection;
}

// An element by name, a summon's, a member's, or a formula for its number.
void read_effect_element(Effect& effect, Cursor json, const Definition& definition) {
    constexpr auto holders = std::to_array<std::string_view>({"own", "active", "actor", "member"});
    if (json.text() == "absorbed") {
        effect.element_source = ElementSource::Absorbed;
    } else if (const std::optional<std::size_t> element = find_name(element_names, json.text())) {
        effect.element_source = ElementSource::Fixed;
        effect.element = static_cast<Element>(*element);
    } else {
        const std::optional<std::size_t> whose = find_name(holders, json.text());
        effect.element_source = ElementSource::Formula;
        effect.element_number =
            whose ? Expression{{.op = Op::Fact, .fact = Fact::OwnElement, .whose = static_cast<Whose>(*whose)}}
                  : expression_from(json, definition);
    }
}

// All but its "at".
Effect effect_from(DefinitionDraft& draft, Cursor json, TimeOf clock) {
    const Definition& definition = draft.definition;
    Effect effect{.verb = verb_of(json)};
    check_effect_suits_side(json, effect.verb, definition);
    if (effect.verb != Verb::Group) {
        read_subject(effect, json, json[key_of(effect.verb)], definition);
    }
    if (const auto who = json.find("who")) {
        read_receivers(effect, *who, definition);
    }
    effect.timing = timing_of(json, definition, clock);
    effect.condition = expression_of(json, "if", definition);
    effect.lockout = expression_of(json, "lockout", definition);
    effect.lockout_clock = json.name_or("lockout_clock", TimeOf::Owner, std::span(clock_names).first(2));
    effect.once_a_cast = json.flag_or("once", false);
    effect.from = json.find("from").transform([&](Cursor from) { return summon_id_from(from, definition); });
    effect.selection = selection_of(json, definition);
    if (const auto element = json.find("with_element")) {
        read_effect_element(effect, *element, definition);
    }
    effect.locals = locals_of(json, definition);
    effect.particle_element =
        json.find("element").transform([](Cursor name) { return name.name<Element>("element", element_names); });
    effect.flight = expression_of(json, "flight", definition);
    effect.lasts = expression_of(json, "lasts", definition);
    effect.longer = expression_of(json, "longer", definition);
    effect.bonus = expression_of(json, "bonus", definition);
    effect.shield = expression_of(json, "shield", definition);
    effect.then = effects_of(draft, json, "do", effect.verb == Verb::Summon ? TimeOf::World : effect.timing.clock);
    effect.otherwise = effects_of(draft, json, "else", effect.timing.clock);
    return effect;
}

[[noreturn]] void refuse_local(Cursor place) {
    place.fail("a definition has at most " + std::to_string(most_locals) + R"( names in all under "let" and "params")");
}

void declare_local(Definition& definition, const CursorEntry& entry, bool parameter) {
    std::string name = (parameter ? "param." : "") + std::string(entry.key);
    if (std::ranges::contains(definition.locals, name)) {
        return;
    }
    if (!parameter) {
        check_new_name(entry.value, name, definition);
    }
    if (definition.locals.size() == most_locals) {
        refuse_local(entry.value);
    }
    definition.locals.push_back(std::move(name));
}

}  // namespace

Tick frames_of(Cursor json, std::string_view key, Tick fallback) {
    return json.whole_or(key, fallback, 0, longest_script_time);
}

void read_shape(Shape& shape, Cursor json) {
    const Vec2 offset{json.number_or("right", shape.offset.x, -longest_script_distance, longest_script_distance),
                      json.number_or("ahead", shape.offset.y, -longest_script_distance, longest_script_distance)};
    if (json.has("circle") && json.has("box")) {
        json.fail(R"(a shape is a "circle" or a "box", not both)");
    }
    if (const auto radius = json.find("circle")) {
        shape = circle(radius->number(0.0, longest_script_distance));
    } else if (const auto box = json.find("box")) {
        const std::vector<Cursor> sides = box->items(2, 2);
        shape = rectangle(sides[0].number(0.0, longest_script_distance), sides[1].number(0.0, longest_script_distance));
    } else if (shape.kind == ShapeKind::Single) {
        json.fail(R"(it needs a shape: a "circle" or a "box")");
    }
    shape.fan_degrees = json.number_or("fan", shape.fan_degrees, 0.0, 360.0);
    shape.offset = offset;
}

void declare_locals(Definition& definition, Cursor json) {
    for (const Cursor item : json.is_array() ? json.items() : std::vector<Cursor>{}) {
        declare_locals(definition, item);
    }
    // A row of a table may have any key, so only what looks like an effect or an action declares.
    const bool declares = json.is_object() && json.entries().size() > 1 &&
                          std::ranges::any_of(verb_names, [json](std::string_view verb) { return json.has(verb); });
    for (const auto& [key, value] : json.is_object() ? json.entries() : std::vector<CursorEntry>{}) {
        if (!declares || (key != "let" && key != "params")) {
            declare_locals(definition, value);
            continue;
        }
        for (const CursorEntry& entry : value.entries()) {
            declare_local(definition, entry, key == "params");
        }
    }
}

std::uint8_t local_slot(const Definition& definition, std::string_view name) {
    return static_cast<std::uint8_t>(std::ranges::find(definition.locals, name) - definition.locals.begin());
}

std::vector<Assignment> locals_of(Cursor json, const Definition& definition) {
    std::vector<Assignment> locals;
    for (const auto& [name, value] : json.entries_of("let")) {
        // A bare "pick" declares nothing, so its names take the first slot that is free.
        const std::uint8_t slot = local_slot(definition, name);
        if (slot == most_locals) {
            refuse_local(value);
        }
        locals.push_back({slot, expression_from(value, definition)});
    }
    return locals;
}

// A jump goes with a dash, and a plunge waits for the end.
std::vector<Tick> cancel_frames_from(Cursor json, Tick least) {
    allow_keys_of(json, action_names, {"else"});
    Tick length = -1;
    for (const CursorEntry& column : json.entries()) {
        length = std::max(length, column.value.whole(least, longest_script_time));
    }
    if (length < 0) {
        json.fail(R"(it needs at least one frame, such as {"else": 30})");
    }
    const Tick otherwise = json.has("else") ? frames_of(json, "else", 0) : never;
    const Tick end = json.has("else") ? length : never;
    std::vector<Tick> frames;
    for (const std::string_view next : action_names) {
        const Tick usual = next == "jump" ? frames[std::to_underlying(ActionType::Dash)] : otherwise;
        frames.push_back(frames_of(json, next, next.ends_with("plunge") ? end : usual));
    }
    frames.push_back(end);
    return frames;
}

std::vector<Assignment> hit_terms_from(Cursor json, const Definition& definition) {
    json.allow_keys(hit_term_names);
    std::vector<Assignment> terms;
    for (const auto& [name, value] : json.entries()) {
        terms.push_back({static_cast<std::uint8_t>(value.index_of(name, "term", hit_term_names)),
                         expression_from(value, definition)});
    }
    return terms;
}

std::uint16_t add_effect(Definition& definition, Cursor place, Effect effect) {
    if (definition.effects.size() >= most_effects) {
        place.fail("a definition holds at most " + std::to_string(most_effects) + " effects");
    }
    definition.effects.push_back(std::move(effect));
    return static_cast<std::uint16_t>(definition.effects.size() - 1);
}

Effects effects_of(DefinitionDraft& draft, Cursor json, std::string_view key, TimeOf clock) {
    Effects effects;
    for (const Cursor item : json.items_of(key)) {
        Effect effect = effect_from(draft, item, clock);
        const auto add = [&](std::optional<Cursor> at) {
            const bool is_frame = at && !at->is_text();
            effect.timing.at = is_frame ? at->whole(0, longest_script_time) : 0;
            effect.timing.delay = at && !is_frame ? expression_from(*at, draft.definition) : Expression{};
            effects.push_back(add_effect(draft.definition, item, effect));
        };
        if (const auto at = item.find("at"); at && at->is_array()) {
            std::ranges::for_each(at->items(1), add);
        } else {
            add(at);
        }
    }
    return effects;
}

}  // namespace campwatch
