#include "core/drivers/reflexes.hpp"

#include <algorithm>
#include <cmath>

#include "core/enemy/foresight.hpp"
#include "core/math/trig.hpp"
#include "core/party/hooks.hpp"
#include "core/party/moves.hpp"
#include "core/script/evaluate.hpp"

namespace campwatch {
namespace {

constexpr int farthest_escape = 6;  // metres

// One glance's survey of the field.
class Survey {
public:
    Survey(const PartyTurn& turn, Reflexes& reflexes, Dodging policy)
        : turn_(&turn), reflexes_(&reflexes), policy_(policy) {}

    void look_at_move(const Situation& situation, Row row) {
        const ScriptedEnemy* script = find_script(situation.enemies, row);
        const Tick began_at = situation.now - situation.enemies.minds[row].state_ticks;
        const EntityId enemy = id_of(situation.enemies, row);
        const std::uint32_t cast = script != nullptr ? script->cast : 0;
        for (const ForeseenStrike& strike : foresee_strikes(situation, row)) {
            const bool flies = strike.delivery == Delivery::Missile;
            const Tick flight =
                flies ? flight_from(strike.area.origin, strike.area.shape.width / 2.0, strike.speed) : 0;
            // A missile is judged once it flies, unless that would be too late.
            if (flight > turn_->context.rules.pilot.dodge_lead) {
                notice(enemy, cast, began_at);
            } else {
                add({.enemy = enemy,
                     .area = strike.area,
                     .lands_at = strike.lands_at + flight,
                     .follows = strike.follows || strike.delivery == Delivery::Direct},
                    cast, began_at, strike.poise_damage, strike.impulse);
            }
        }
    }

    void look_at(const Missile& missile) {
        const Vec2 position = turn_->party.position;
        const Tick now = turn_->context.now;
        Area path = path_of(missile);
        if (missile.homing_left > 0) {
            path.facing = direction_to(missile.position, position, path.facing);
        }
        if (missile.speed > 0.0) {
            add({.enemy = missile.hit.source.owner,
                 .is_missile = true,
                 .area = path,
                 .lands_at = now + flight_from(missile.position, missile.radius, missile.speed),
                 .follows = missile.homing_left > 0},
                missile.hit.cast, now, missile.hit.poise_damage, missile.hit.impulse);
        }
    }

    void look_at(const Hazard& hazard) {
        add({.enemy = hazard.hit.source.owner,
             .area = hazard.area,
             .lands_at = hazard.lands_at,
             .lingers = hazard.carrier.lasts},
            hazard.hit.cast, hazard.made_at, hazard.hit.poise_damage, hazard.hit.impulse);
    }

private:
    // How long a missile takes to reach the character.
    [[nodiscard]] Tick flight_from(Vec2 origin, double radius, double speed) const {
        const double gap = distance(origin, turn_->party.position) - radius - turn_->context.rules.party.radius;
        return speed > 0.0 ? whole_ticks(std::max(0.0, gap) / speed * ticks_per_second) : limits::replay_ticks;
    }

    // One draw serves a move and all that it looses.
    Tick notice(EntityId enemy, std::uint32_t cast, Tick began_at) {
        auto& notices = reflexes_->notices;
        auto* found =
            std::ranges::find_if(notices, [&](const Notice& old) { return old.enemy == enemy && old.cast == cast; });
        if (found == notices.end()) {
            if (notices.full()) {
                return never;
            }
            notices.push_back({enemy, cast, draw_notice(turn_->context, reflexes_->rolls, began_at)});
        }
        found->met_at = turn_->context.now;
        return found->noticed_at;
    }

    void add(Threat threat, std::uint32_t cast, Tick began_at, double poise_damage, std::uint8_t impulse) {
        const Rules& rules = turn_->context.rules;
        if (!touches(threat.area, turn_->party.position, farthest_escape)) {
            return;
        }
        threat.noticed_at = notice(threat.enemy, cast, began_at);
        const bool heavy = impulse >= rules.pilot.heavy_impulse && would_break_poise(view_of(*turn_), poise_damage);
        if (threat.noticed_at == never || (policy_ == Dodging::Heavy && !heavy)) {
            return;
        }
        // With more than it can keep in mind, it keeps those that land first.
        auto& threats = reflexes_->threats;
        if (!threats.full()) {
            threats.push_back(threat);
        } else if (Threat* last = std::ranges::max_element(threats, {}, &Threat::lands_at);
                   threat.lands_at < last->lands_at) {
            *last = threat;
        }
    }

    const PartyTurn* turn_;
    Reflexes* reflexes_;
    Dodging policy_;
};

// All round from straight ahead, alternately to each side.
auto escape_turns() {
    constexpr int count = 12;
    SmallList<Vec2, count> turns;
    for (int index = 0; index < count; ++index) {
        const int steps = index % 2 == 0 ? index / 2 : -(index + 1) / 2;
        turns.push_back(direction_at(steps * (360.0 / count)));
    }
    return turns;
}

double room_wanted(const Rules& rules) { return rules.party.radius + rules.pilot.dodge_margin; }

bool is_heeded(const PartyTurn& turn, const Threat& threat) {
    const Context& context = turn.context;
    return threat.noticed_at <= context.now && context.now - threat.lingers <= threat.lands_at &&
           !(context.rules.pilot.trusts_shields && !turn.party.shields.empty());
}

bool has_attacked_since(const Party& party, Tick tick) {
    return party.action.type <= ActionType::Burst && party.action.pressed_at >= tick;
}

// Running is enough to leave a field, or a strike that is aimed once and is a while off. Anything else takes a dash.
void plan_dodge(const PartyTurn& turn, Reflexes& reflexes, const Threat& threat) {
    const Rules& rules = turn.context.rules;
    const Tick left = threat.lands_at - turn.context.now;
    // It backs off, and then keeps to that way.
    const bool under_way = turn.context.now <= reflexes.dodge.until;
    const bool dashes = threat.lingers == 0 && left <= rules.pilot.dash_lead && left >= rules.stagger.dash_startup;
    if (threat.follows && !dashes) {
        return;
    }
    const std::optional<Vec2> heading =
        way_out(turn, reflexes.threats, under_way ? reflexes.dodge.direction : -turn.party.facing);
    if (dashes || heading) {
        reflexes.dodge = {.direction = heading.value_or(to_world(direction_at(90.0), turn.party.facing)),
                          .until = std::max(threat.lands_at, turn.context.now + rules.pilot.glance_time),
                          .wants_dash = dashes};
    }
}

}  // namespace

// The sum of three uniform draws makes a bell with bounded tails, and a standard deviation of one half.
Tick draw_notice(const Context& context, Random& rolls, Tick began_at) {
    const PilotRules& rules = context.rules.pilot;
    const bool lapses = draw_chance(rolls, rules.lapse_chance);
    double bell = -1.5;
    for (int draw = 0; draw < 3; ++draw) {
        bell += draw_unit(rolls);
    }
    const double ticks = rules.reaction_time * std::max(0.0, 1.0 + (2.0 * bell * rules.reaction_spread));
    return lapses ? never : began_at + static_cast<Tick>(std::round(ticks));
}

bool covers(const Rules& rules, const Area& area, Vec2 position) { return touches(area, position, room_wanted(rules)); }

Area path_of(const Missile& missile) {
    return {rectangle(2.0 * missile.radius, missile.range_left), missile.position, missile.direction};
}

const Threat* first_threat(const PartyTurn& turn, std::span<const Threat> threats, Vec2 position) {
    const Threat* first = nullptr;
    for (const Threat& threat : threats) {
        if (is_heeded(turn, threat) && (first == nullptr || threat.lands_at < first->lands_at) &&
            covers(turn.context.rules, threat.area, position)) {
            first = &threat;
        }
    }
    return first;
}

std::optional<Vec2> way_out(const PartyTurn& turn, std::span<const Threat> threats, Vec2 favoured) {
    static const auto turns = escape_turns();
    const Vec2 from = turn.party.position;
    struct Danger {
        const Area* area = nullptr;
        Vec2 right_edge{0.0, 0.0};
    };
    SmallList<Danger, most_threats> dangers;
    for (const Threat& threat : threats) {
        if (is_heeded(turn, threat)) {
            dangers.push_back({&threat.area, right_edge_of(threat.area.shape)});
        }
    }
    const auto is_safe = [&, room = room_wanted(turn.context.rules)](Vec2 point) {
        return std::ranges::none_of(
            dangers, [&](const Danger& danger) { return touches(*danger.area, danger.right_edge, point, room); });
    };
    const auto is_dry = [&](Vec2 point) { return !in_deep_water(turn.context.scenario, point); };
    for (int metres = 1; metres <= farthest_escape; ++metres) {
        for (const Vec2 turned : turns) {
            const Vec2 heading = to_world(turned, favoured);
            const Vec2 spot = from + (heading * static_cast<double>(metres));
            if (is_safe(spot) && is_dry(spot) &&
                can_walk_straight(turn.context.tuned.terrain, {from, turn.context.rules.party.radius, true}, spot) &&
                is_dry(from + (heading * static_cast<double>(farthest_escape)))) {
                return heading;
            }
        }
    }
    return std::nullopt;
}

void watch_strikes(const PartyTurn& turn, Reflexes& reflexes, const Surroundings& surroundings, Dodging policy) {
    const Context& context = turn.context;
    reflexes.threats.clear();
    if (policy == Dodging::Never) {
        return;
    }
    if (reflexes.rolls.state == 0) {
        reflexes.rolls = random_stream(context.seed, "reflexes");
    }
    Survey survey(turn, reflexes, policy);
    const auto is_threatening = [](const Mind& mind) { return is_in_move(mind) && !mind.frozen; };
    if (std::ranges::any_of(turn.enemies.minds, is_threatening)) {
        const Targets targets = targets_of(turn.party, context.rules);
        const Situation situation{context.scenario, context.tuned, turn.enemies, targets, context.now};
        for (Row row = 0; row < enemy_count(turn.enemies); ++row) {
            if (is_threatening(turn.enemies.minds[row])) {
                survey.look_at_move(situation, row);
            }
        }
    }
    for (const Missile& missile : surroundings.missiles) {
        survey.look_at(missile);
    }
    for (const Hazard& hazard : surroundings.hazards) {
        survey.look_at(hazard);
    }
    reflexes.notices.erase_if([&](const Notice& notice) { return notice.met_at != context.now; });
}

bool hold_back(const PartyTurn& turn, Reflexes& reflexes) {
    if (reflexes.held_back > turn.context.rules.pilot.dodge_patience) {
        return false;
    }
    ++reflexes.held_back;
    reflexes.dodged_at = turn.context.now;
    return true;
}

bool steer_clear(PartyTurn& turn, Reflexes& reflexes) {
    const Context& context = turn.context;
    Party& party = turn.party;
    if (has_attacked_since(party, reflexes.dodged_at)) {
        reflexes.held_back = 0;
    }
    // A dash goes wherever it is steered, and is invulnerable only until another action starts.
    const bool dashing = party.action.type == ActionType::Dash && party.action.pressed_at == reflexes.dashed_at &&
                         context.now <= std::max(earliest_cancel(party), reflexes.dodge.until);
    const Threat* threat = first_threat(turn, reflexes.threats, party.position);
    // Without stamina, standing still for a strike that follows the character gains nothing.
    const bool threatened = threat != nullptr && threat->lands_at - context.now <= context.rules.pilot.dodge_lead &&
                            (!threat->follows || party.stamina > 0.0);
    if (is_helpless(party) || (!dashing && !(threatened && hold_back(turn, reflexes)))) {
        reflexes.dodge = {};
        return false;
    }
    if (dashing) {
        ++reflexes.held_back;
        reflexes.dodged_at = context.now;
    } else {
        plan_dodge(turn, reflexes, *threat);
    }
    const bool runs = dashing || context.now <= reflexes.dodge.until;
    steer(party, runs ? Gait::Run : Gait::Still, runs ? reflexes.dodge.direction : party.facing);
    return true;
}

void dash_if_due(PartyTurn& turn, Reflexes& reflexes) {
    if (!reflexes.dodge.wants_dash || is_invulnerable(view_of(turn))) {
        return;
    }
    lower_bow(turn);
    if (start_action(turn, ActionType::Dash)) {
        reflexes.dodge.wants_dash = false;
        reflexes.dashed_at = turn.context.now;
    }
}

}  // namespace campwatch
