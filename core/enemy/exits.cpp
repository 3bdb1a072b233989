#include "core/enemy/exits.hpp"

#include "core/enemy/foresight.hpp"
#include "core/enemy/guards.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

// The exits that `answer_alarms` and `wound` take, from outside the enemy's own turn.
void add_outside_exits(const Enemies& enemies, Row row, SmallList<Exit, 8>& exits) {
    using enum EnemyState;
    const Mind& mind = enemies.minds[row];
    const bool camp = mind.behaviour == Behaviour::Camp;
    if (camp && mind.state == Idle) {
        exits.push_back({Alert, Cause::CampAlarm, flag_is_set(Quantity::CampAlarm, mind.called)});
    }
    if (!stands_its_ground(mind)) {
        return;
    }
    if (is_roused_by_a_hit(mind)) {
        exits.push_back({Chase, Cause::WasHit, flag_is_set(Quantity::WasHit, false)});
    }
    if (const Poise& poise = enemies.poises[row]; camp && poise.broken) {
        exits.push_back({Stagger, Cause::HitWhileBroken, flag_is_set(Quantity::WasHit, false)});
    } else if (camp) {
        exits.push_back({Stagger, Cause::PoiseBroke, {.quantity = Quantity::Poise, .value = poise.value}});
    }
    exits.push_back({Dead, Cause::Killed, {.quantity = Quantity::Health, .value = enemies.vitals[row].hp}});
}

// A turn needs to know only that it has no sight, and so is spared finding out why.
Check with_blocker(const Outlook& outlook, Check check) {
    if (check.quantity == Quantity::Sight && !holds(check) && check.blocker.empty()) {
        const std::string_view blocker = line_of_sight(outlook).blocker;
        check.blocker = blocker.empty() ? "an obstacle" : blocker;
    }
    return check;
}

std::vector<StateEdge> camp_graph() {
    using enum EnemyState;
    std::vector<StateEdge> edges{
        {Idle, Alert, Cause::TargetNear},      {Idle, Alert, Cause::CampAlarm},
        {Idle, Chase, Cause::WasHit},          {Alert, Chase, Cause::AlertOver},
        {Alert, Chase, Cause::WasHit},         {Chase, Return, Cause::NoTarget},
        {Chase, Return, Cause::PastLeash},     {Chase, Windup, Cause::InAttackRange},
        {Windup, Recovery, Cause::WindupOver}, {Recovery, Chase, Cause::RecoveryOver},
        {Stagger, Chase, Cause::StaggerOver},  {Return, Idle, Cause::ArrivedHome},
        {Recovery, Windup, Cause::Combo},      {Chase, Return, Cause::TargetLeft},
        {Chase, Return, Cause::LostTarget},    {Chase, Return, Cause::CutOff},
    };
    edges.insert(edges.end(), {{Idle, Alert, Cause::Summoned}, {Idle, Alert, Cause::Challenged}});
    for (const EnemyState from : {Idle, Alert, Chase, Windup, Recovery, Stagger, Return}) {
        edges.insert(edges.end(), {{from, Dead, Cause::Dismissed}, {from, Dead, Cause::SummonerGone}});
    }
    for (const EnemyState from : {Alert, Chase, Windup, Recovery, Stagger}) {
        edges.push_back({from, Windup, Cause::Provoked});
        if (from != Stagger) {
            edges.push_back({from, Stagger, Cause::Dazed});
        }
    }
    for (const EnemyState from : {Idle, Alert, Chase, Windup, Recovery, Stagger}) {
        edges.push_back({from, Stagger, Cause::PoiseBroke});
        edges.push_back({from, Stagger, Cause::HitWhileBroken});
        edges.push_back({from, Dead, Cause::Drowned});
        edges.push_back({from, Dead, Cause::Killed});
    }
    return edges;
}

std::vector<StateEdge> proto_graph() {
    using enum EnemyState;
    std::vector<StateEdge> edges{
        {Idle, Wander, Cause::Rested},         {Wander, Idle, Cause::ReachedEdge}, {Idle, Chase, Cause::TargetNear},
        {Wander, Chase, Cause::TargetNear},    {Chase, Return, Cause::NoTarget},   {Chase, Return, Cause::TargetTooFar},
        {Chase, Return, Cause::StrayedTooFar}, {Return, Idle, Cause::ArrivedHome}, {Chase, Dead, Cause::Killed},
        {Chase, Dead, Cause::Drowned},         {Idle, Chase, Cause::Challenged},
    };
    for (const EnemyState from : {Idle, Wander, Return}) {
        edges.push_back({from, Chase, Cause::WasHit});
        edges.push_back({from, Dead, Cause::Killed});
    }
    return edges;
}

// Hexes have a corner toward +y, and one is centred on the origin.
Vec2 centre_of_hex(Vec2 point, double side) {
    const Vec2 period{side * std::sqrt(3.0), side * 3.0};
    const auto nearest_on_lattice = [&](Vec2 shift) {
        const Vec2 steps = (point - shift) / period;
        return (Vec2{std::round(steps.x), std::round(steps.y)} * period) + shift;
    };
    const Vec2 even = nearest_on_lattice({0.0, 0.0});
    const Vec2 odd = nearest_on_lattice(period / 2.0);
    return distance_squared(point, even) <= distance_squared(point, odd) ? even : odd;
}

}  // namespace

SmallList<Exit, 8> exits_of(const Situation& situation, Row row) {
    SmallList<Exit, 8> exits;
    const Behaviour behaviour = situation.enemies.minds[row].behaviour;
    if (behaviour == Behaviour::Training) {
        return exits;
    }
    Outlook outlook = outlook_of(situation, row);
    const auto collect = [&](Exit exit) {
        exit.check = with_blocker(outlook, exit.check);
        exit.also = exit.also.transform([&](const Check& check) { return with_blocker(outlook, check); });
        Exit* listed = std::ranges::find(exits, EnemyState::Windup, &Exit::to);
        if (exit.to != EnemyState::Windup || listed == exits.end()) {
            exits.push_back(exit);
        } else if (!is_open(*listed) && is_open(exit)) {
            *listed = exit;
        }
        return false;
    };
    if (behaviour == Behaviour::Proto) {
        offer_proto_exits(outlook, collect);
    } else {
        weigh_moves(outlook);
        offer_camp_exits(outlook, collect);
    }
    add_outside_exits(situation.enemies, row, exits);
    return exits;
}

Check guard_of_move(const Situation& situation, Row row, std::size_t move) {
    const Outlook outlook = outlook_of(situation, row);
    const MoveRule& rule = outlook.kind.move_set.moves[move];
    if (outlook.kind.scripted) {
        const bool in_move = is_in_move(situation.enemies.minds[row]);
        const bool in_combo = in_move && std::ranges::contains(latest_move(outlook).combo, move);
        return with_blocker(outlook, deciding_guard(outlook, rule, in_combo));
    }
    const Exit exit = start_of_plain_attack(outlook);
    return holds(exit.check) ? with_blocker(outlook, *exit.also) : exit.check;
}

Check cooldown_of_move(const Situation& situation, Row row, std::size_t move) {
    return cooldown_of_move(outlook_of(situation, row), move);
}

std::vector<StateEdge> state_graph(Behaviour behaviour) {
    if (behaviour == Behaviour::Training) {
        return {};
    }
    return behaviour == Behaviour::Proto ? proto_graph() : camp_graph();
}

std::optional<Target> target_of(const Situation& situation, Row row) {
    const Target* target = outlook_of(situation, row).target;
    return target == nullptr ? std::nullopt : std::optional(*target);
}

std::optional<Area> threatened_area(const Situation& situation, Row row) {
    const ForeseenStrikes strikes = foresee_strikes(situation, row);
    return situation.enemies.minds[row].state == EnemyState::Windup && !strikes.empty() ? std::optional(strikes[0].area)
                                                                                        : std::nullopt;
}

std::array<Vec2, 6> territory_of(Vec2 home, const Rules& rules) {
    const Vec2 centre = centre_of_hex(home, rules.proto.hex_side);
    std::array<Vec2, 6> corners{};
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        corners[corner] = centre + (direction_at(60.0 * static_cast<double>(corner)) * rules.proto.hex_side);
    }
    return corners;
}

}  // namespace campwatch
