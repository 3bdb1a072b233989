#include "core/enemy/guards.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/enemy/facts.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

// Against the end that the value is beyond, if any.
Check within(Quantity quantity, double value, Bounds bounds) {
    return value < bounds.least ? Check{quantity, Comparison::AtLeast, value, bounds.least}
                                : Check{quantity, Comparison::AtMost, value, bounds.most};
}

double bearing_of_target(const Outlook& outlook) {
    const Body& body = *outlook.body;
    return std::abs(degrees_of(to_local(outlook.target->position - body.position, body.facing)));
}

Tick at_pace(Tick rest, const ScriptedEnemy& script) { return whole_ticks(rest / script.posture.pace); }

[[gnu::always_inline]] inline Check own_cooldown(const ScriptedEnemy& script, const MoveGuards& guards,
                                                 std::size_t move) {
    const MoveUse& use = script.moves[move];
    const RandomWait& wait = use.used ? guards.cooldown : guards.first_cooldown;
    return elapsed(Quantity::MoveCooldown, script.fight_ticks - use.at,
                   wait.least + whole_ticks(wait.spread * use.roll));
}

[[gnu::always_inline]] inline Check shared_cooldown(const Outlook& outlook, const ScriptedEnemy& script,
                                                    std::uint16_t row) {
    const MoveSet& set = outlook.kind.move_set;
    const SharedCooldown& cooldown = set.cooldowns[row];
    if (cooldown.pack) {
        const std::vector<PackTurn>& turns = outlook.enemies.scripts.pack_turns;
        const auto turn = std::ranges::find(turns, cooldown.id, &PackTurn::id);
        return elapsed(Quantity::PackCooldown, turn == turns.end() ? cooldown.lasts : outlook.now - turn->at,
                       cooldown.lasts);
    }
    const MoveUse& use = script.moves[set.moves.size() + row];
    return elapsed(Quantity::SharedCooldown, use.used ? script.fight_ticks - use.at : cooldown.lasts, cooldown.lasts);
}

Check has_attack_slot(const Outlook& outlook) {
    return {.quantity = Quantity::Attackers,
            .value = static_cast<double>(outlook.enemies.scripts.attackers),
            .limit = outlook.rules.enemy.attack_slots - 1.0};
}

// Judges one move's guards in order, and keeps the last that it looked at. Inlined, that costs nothing unless it is
// read.
class MoveJudge {
public:
    MoveJudge(const Outlook& outlook, const MoveRule& move, std::uint16_t index, bool in_combo)
        : outlook_(&outlook), script_(outlook.script), move_(&move), index_(index), in_combo_(in_combo) {}

    // These three say whether it could start if the enemy were rested and in the right place.
    [[gnu::always_inline]] bool is_ready_itself() {
        const MoveGuards& guards = move_->guards;
        const Vitals& vitals = outlook_->enemies.vitals[outlook_->row];
        const bool any_health = guards.hp_share.least <= 0.0 && guards.hp_share.most >= 1.0;
        return passes(flag_is_set(Quantity::Stance, (guards.stances & (1U << script_->stance)) != 0)) &&
               passes(flag_is_set(Quantity::Combo, in_combo_ || !guards.combo_only)) &&
               (any_health || passes(within(Quantity::HealthShare, vitals.hp / vitals.max_hp, guards.hp_share))) &&
               passes(own_cooldown(*script_, guards, index_));
    }

    [[gnu::always_inline]] bool has_waited_for_shares() {
        for (const std::uint16_t row : move_->guards.shares) {
            if (!passes(shared_cooldown(*outlook_, *script_, row))) {
                return false;
            }
        }
        return true;
    }

    [[gnu::always_inline]] bool meets_its_formula() {
        const Expression& condition = move_->guards.condition;
        return condition.empty() || passes(flag_is_set(Quantity::Formula, holds(EnemyFacts(*outlook_), condition, {})));
    }

    [[gnu::always_inline]] bool is_its_turn() {
        return in_combo_ || (passes(has_rested(*outlook_, at_pace(move_->guards.rest, *script_))) &&
                             (!move_->strike || passes(has_attack_slot(*outlook_))));
    }

    // One that it is running in for is not given up for being too near.
    [[gnu::always_inline]] bool is_in_place() {
        const MoveGuards& guards = move_->guards;
        const bool any_angle = guards.angle.least <= 0.0 && guards.angle.most >= 180.0;
        return (!outlook_->mind->unsighted || passes(has_sight(*outlook_))) &&
               passes(target_is(*outlook_, Comparison::AtMost, start_range(*outlook_, guards.range.most))) &&
               (script_->footwork.pursued == index_ ||
                passes(target_is(*outlook_, Comparison::AtLeast, guards.range.least))) &&
               (any_angle || passes(within(Quantity::TargetAngle, bearing_of_target(*outlook_), guards.angle)));
    }

    [[gnu::always_inline]] bool has_closed_in() {
        const std::optional<double>& metres = move_->guards.close_to;
        return in_combo_ || !metres ||
               passes(target_is(*outlook_, Comparison::AtMost, start_range(*outlook_, *metres)));
    }

    [[nodiscard]] const Check& last() const { return check_; }

private:
    [[gnu::always_inline]] bool passes(const Check& next) { return holds(check_ = next); }

    const Outlook* outlook_;
    const ScriptedEnemy* script_;
    const MoveRule* move_;
    std::uint16_t index_;
    bool in_combo_;
    Check check_;
};

// Backing away is slower than running in, and looks worse.
double walk_to_range(const Outlook& outlook, const Bounds& range) {
    constexpr double backward = 3.0;
    return std::max({0.0, outlook.distance - range.most, backward * (range.least - outlook.distance)});
}

// Only once it is rested for every move, or a thrower would leave its range for a kick that needs no rest.
bool is_impatient(const Outlook& outlook, const ScriptedEnemy& script) {
    const Tick waited = std::min(outlook.mind->cooldown_ticks, script.fight_ticks);
    Tick longest_rest = 0;
    for (const MoveRule& move : outlook.kind.move_set.moves) {
        longest_rest = std::max(longest_rest, move.guards.rest);
    }
    return waited - at_pace(longest_rest, script) >= outlook.rules.enemy.patience;
}

Tick last_start(const MoveUse& use) { return use.used ? use.at : long_ago; }

bool is_for_target_behind(const MoveRule& move) { return move.guards.angle.least > 0.0; }
bool is_worth_walking_to(const MoveRule& move) { return move.strike && !is_for_target_behind(move); }

// The moves so far, and the walk to the one that is `wanted`.
struct Weighing {
    MoveChoice choice;
    double shortest_walk = limits::position_metres;
};

[[gnu::noinline]] void weigh_move(const Outlook& outlook, std::uint16_t index, Weighing& weighing) {
    const ScriptedEnemy& script = *outlook.script;
    const MoveRule& move = outlook.kind.move_set.moves[index];
    MoveChoice& choice = weighing.choice;
    MoveJudge judge(outlook, move, index, false);
    if (!judge.is_ready_itself() || !judge.meets_its_formula()) {
        return;
    }
    if (!judge.is_its_turn()) {
        choice.keeps_back_turned = choice.keeps_back_turned || (is_for_target_behind(move) && judge.is_in_place());
    } else if (judge.is_in_place() && (judge.has_closed_in() || !is_rooted(outlook))) {
        const bool fresher =
            !choice.chosen || last_start(script.moves[index]) < last_start(script.moves[*choice.chosen]);
        choice.chosen = fresher ? index : choice.chosen;
    } else if (const double walk = walk_to_range(outlook, move.guards.range);
               is_worth_walking_to(move) && walk < weighing.shortest_walk && is_impatient(outlook, script)) {
        weighing.shortest_walk = walk;
        choice.wanted = index;
    }
}

}  // namespace

Check cooldown_of_move(const Outlook& outlook, std::size_t move) {
    return own_cooldown(*outlook.script, outlook.kind.move_set.moves[move].guards, move);
}

Check deciding_guard(const Outlook& outlook, const MoveRule& move, bool in_combo) {
    MoveJudge judge(outlook, move, index_of_move(outlook, move), in_combo);
    static_cast<void>(judge.is_ready_itself() && judge.has_waited_for_shares() && judge.meets_its_formula() &&
                      judge.is_its_turn() && judge.is_in_place() && judge.has_closed_in());
    return judge.last();
}

// No guard changes anything, so they may be asked in any order. In a crowd nearly every move fails on the slots, the
// range or a pack's turn, none of which reads what the enemy itself has done.
MoveChoice choose_move(const Outlook& outlook) {
    const std::span<const MoveRule> moves = outlook.kind.move_set.moves;
    const bool has_slot = holds(has_attack_slot(outlook));
    const auto is_within = [&](double range) { return holds(target_is(outlook, Comparison::AtMost, range)); };
    const bool touches = is_within(least_range(outlook));
    // One that is worth walking to needs a slot even to be wanted. Any other matters only from within its range.
    const auto could_matter = [&](const MoveRule& move) {
        return is_worth_walking_to(move) ? has_slot : touches || is_within(move.guards.range.most);
    };
    Weighing weighing;
    std::uint16_t index = 0;
    for (const MoveRule& move : moves) {
        if (could_matter(move) && MoveJudge(outlook, move, index, false).has_waited_for_shares()) {
            if (weighing.choice.chosen && move.priority < moves[*weighing.choice.chosen].priority) {
                break;
            }
            weigh_move(outlook, index, weighing);
        }
        ++index;
    }
    return weighing.choice;
}

bool hears_target(const Outlook& outlook) {
    const Mind& mind = *outlook.mind;
    const SenseRanges& own =
        senses_of(outlook.kind.move_set.senses, is_engaged(mind.state) ? Idling::Stand : mind.idling);
    return outlook.target != nullptr && outlook.target->noisy &&
           outlook.distance <= own.hearing * outlook.kind.aggro_range;
}

double notice_range(const Outlook& outlook) {
    const SenseRanges& own = senses_of(outlook.kind.move_set.senses, outlook.mind->idling);
    double share = own.feel;
    if (outlook.target != nullptr && outlook.target->noisy) {
        share = std::max(share, own.hearing);
    }
    if (outlook.target != nullptr && own.view > share && bearing_of_target(outlook) <= own.field / 2.0) {
        share = own.view;
    }
    return share * outlook.kind.aggro_range;
}

}  // namespace campwatch
