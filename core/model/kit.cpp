#include "core/model/kit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

namespace campwatch {
namespace {

constexpr double any_distance = std::numeric_limits<double>::infinity();

// Walks an action's effects, and those of what it summons. Each list is walked once, since routines may loop.
struct ActionSurvey {
    const Kit& kit;
    std::vector<bool> seen = std::vector<bool>(kit.effects.size());
    std::optional<double> direct_reach;
    std::optional<double> summoned_reach;
    bool heals = false;
    bool shields = false;

    // `ahead` is how far from the character the summon that runs these stands, and `picked` how far it looks.
    void walk(const Effects& effects, std::optional<double> ahead, double picked) {
        for (const std::uint16_t index : effects) {
            if (!seen[index]) {
                seen[index] = true;
                visit(kit.effects[index], ahead, picked);
            }
        }
    }

    void visit(const Effect& effect, std::optional<double> ahead, double picked) {
        picked = effect.pick == Pick::None ? picked : effect.range;
        heals = heals || effect.verb == Verb::Heal;
        shields = shields || !effect.shield.empty();
        walk(effect.otherwise, ahead, picked);
        if (effect.verb == Verb::Hit) {
            note(kit.hits[effect.subject], ahead, picked);
        } else if (effect.verb == Verb::Run) {
            walk(kit.routines[effect.subject].effects, ahead, picked);
        } else if (effect.verb == Verb::Summon) {
            const SummonRule& summon = kit.summons[effect.subject];
            ahead = summon.anchor == Anchor::Target ? any_distance : summon.shape.offset.y;
            walk(summon.timeline, ahead, picked);
            walk(summon.on_end, ahead, picked);
        }
        walk(effect.then, ahead, picked);
    }

    void note(const HitRule& hit, std::optional<double> ahead, double picked) {
        walk(hit.on_hit, ahead, picked);
        if (hit.multiplier.empty() || hit.absorbed) {
            return;
        }
        const double depth = hit.shape.kind == ShapeKind::Rectangle ? hit.shape.length : hit.shape.radius;
        double reach = hit.anchor == Anchor::Target ? hit.range.value_or(picked) : hit.shape.offset.y + depth;
        reach += hit.anchor == Anchor::Summon ? ahead.value_or(0.0) : 0.0;
        std::optional<double>& least = ahead ? summoned_reach : direct_reach;
        least = std::min(least.value_or(any_distance), reach);
    }
};

struct KitKnob {
    std::string path;
    Unit unit = Unit::Number;
    double least = 0.0;
    double most = 0.0;
    std::string_view meaning;
    Source source = Source::Gcsim;
};

// Calls `turn(knob, field)` for each tunable field. A field in seconds holds ticks.
template <class AnyKit, class Turn>
void for_each_kit_knob(AnyKit& kit, const Turn& turn) {
    if (kit.type == KitType::Character) {
        turn({"skill.charges", Unit::Count, 1, 9, "Uses of the skill that can be stored."}, kit.skill_charges);
        turn({"burst.cost", Unit::Points, 0, 400, "Energy for the burst."}, kit.burst_cost);
    }
    for (auto& action : kit.actions) {
        if ((action.type == ActionType::Skill || action.type == ActionType::Burst) && !action.free) {
            turn({action.key + ".cooldown", Unit::Seconds, 0, 120, "Its cooldown."}, action.cooldown);
        }
    }
    for (auto& hit : kit.hits) {
        const std::string path = "hit." + hit.key;
        turn({path + ".damage", Unit::Factor, 0, 10, "Scales the talent's multiplier."}, hit.damage_factor);
        turn({path + ".poise", Unit::Points, 0, 2000, "Its poise damage.", Source::Kqm}, hit.poise);
        if (hit.element != Element::Physical || hit.absorbed) {
            turn({path + ".gauge", Unit::Gauge, 0, 8, "How much of its element it carries."}, hit.gauge);
        }
        if (hit.shape.kind == ShapeKind::Circle) {
            turn({path + ".radius", Unit::Metres, 0, 30, "The radius of its hitbox."}, hit.shape.radius);
        } else {
            turn({path + ".width", Unit::Metres, 0, 30, "The width of its hitbox."}, hit.shape.width);
            turn({path + ".length", Unit::Metres, 0, 30, "The length of its hitbox."}, hit.shape.length);
        }
    }
    for (auto& summon : kit.summons) {
        if (summon.look != SummonLook::Hidden) {
            turn({"summon." + summon.key + ".duration", Unit::Seconds, 0, 120, "How long it stays."}, summon.lasts);
        }
    }
    for (auto& status : kit.statuses) {
        if (status.shown && status.lasts != never) {
            turn({"status." + status.key + ".duration", Unit::Seconds, 0, 120, "How long it lasts."}, status.lasts);
        }
    }
}

std::string kit_knob_key(const Kit& kit, const KitKnob& knob) { return "kit." + kit.key + "." + knob.path; }

}  // namespace

void survey_actions(Kit& kit) {
    for (ActionRule& action : kit.actions) {
        ActionSurvey survey{.kit = kit};
        survey.walk(action.timeline, std::nullopt, any_distance);
        action.reach = survey.direct_reach ? survey.direct_reach : survey.summoned_reach;
        action.reach = action.stated_reach ? action.stated_reach : action.reach;
        action.heals = survey.heals;
        action.shields = survey.shields;
    }
}

std::vector<Tunable> kit_tunables(const Kit& kit) {
    std::vector<Tunable> tunables;
    for_each_kit_knob(kit, [&](const KitKnob& knob, auto field) {
        const double value = knob.unit == Unit::Seconds ? to_seconds(static_cast<Tick>(field)) : field;
        std::string key = kit_knob_key(kit, knob);
        if (std::ranges::find(tunables, key, &Tunable::key) == tunables.end()) {
            tunables.push_back({.key = std::move(key),
                                .unit = knob.unit,
                                .default_value = value,
                                .least = knob.least,
                                .most = std::max(knob.most, value),
                                .source = kit.source.empty() ? knob.source : Source::Provisional,
                                .meaning = std::string(knob.meaning)});
        }
    });
    return tunables;
}

void tune_kit(Kit& kit, std::string_view key, double value) {
    for_each_kit_knob(kit, [&]<class Field>(const KitKnob& knob, Field& field) {
        if (kit_knob_key(kit, knob) == key) {
            field = static_cast<Field>(knob.unit == Unit::Seconds ? to_ticks(value) : value);
        }
    });
    survey_actions(kit);
}

}  // namespace campwatch
