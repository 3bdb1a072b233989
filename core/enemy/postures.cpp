#include "core/enemy/postures.hpp"

#include <cmath>

#include "core/enemy/innate.hpp"
#include "core/enemy/scripting.hpp"
#include "core/enemy/travel.hpp"
#include "core/math/trig.hpp"

namespace campwatch {

const StanceRule* find_stance(const Tuned& tuned, const Enemies& enemies, Row row) {
    const std::vector<StanceRule>& stances = tuned.kinds[enemies.minds[row].kind].move_set.stances;
    const ScriptedEnemy* script = stances.empty() ? nullptr : find_script(enemies, row);
    return script != nullptr ? &stances[script->stance] : nullptr;
}

bool is_immune(const Kind& kind, const Enemies& enemies, Row row, Element element) {
    return kind.immunity == element || posture_of(enemies, row).immune[element];
}

void refresh_posture(const Tuned& tuned, Enemies& enemies, Row row) {
    ScriptedEnemy* script = find_script(enemies, row);
    if (script == nullptr) {
        return;
    }
    Mind& mind = enemies.minds[row];
    Posture& posture = script->posture;
    posture = tuned.kinds[mind.kind].move_set.posture;
    if (const StanceRule* stance = find_stance(tuned, enemies, row)) {
        lay_over(posture, stance->posture);
    }
    if (const ShieldRule* shield = find_shield(tuned, enemies, row)) {
        lay_over(posture, shield->posture);
    }
    if (is_in_move(mind)) {
        lay_over(posture, latest_move(tuned, enemies, row).posture);
    }
    if (!tuned.rules.enemy.defences) {
        posture.resistance = {};
        posture.damage_taken = 1.0;
    }
    const Leg* leg = find_leg(tuned, enemies, row);
    mind.hidden = posture.hidden.value_or(false) || (leg != nullptr && leg->by >= Carriage::Blink);
}

void restore_shield(const Tuned& tuned, Enemies& enemies, Row row) {
    const std::vector<ShieldRule>& shields = tuned.kinds[enemies.minds[row].kind].move_set.shields;
    const auto first = std::ranges::find(shields, true, &ShieldRule::at_start);
    enemies.vitals[row].shield = first != shields.end() ? first->costs.gauge : 0.0;
    enemies.vitals[row].shield_rule = first != shields.end() ? static_cast<std::uint8_t>(first - shields.begin()) : 0;
}

void take_stance(const Context& context, Enemies& enemies, Row row, std::uint8_t stance) {
    ScriptedEnemy& script = *find_script(enemies, row);
    script.stance_ticks = 0;
    if (std::exchange(script.stance, stance) != stance) {
        script.provoked = false;
        refresh_posture(context.tuned, enemies, row);
        emit(context, event::StanceTaken{.enemy = id_of(enemies, row), .stance = stance});
    }
}

void raise_shield(const Context& context, Enemies& enemies, Row row, std::uint8_t shield, double gauge) {
    enemies.vitals[row].shield = gauge;
    enemies.vitals[row].shield_rule = shield;
    find_script(enemies, row)->shield_ticks = 0;
    refresh_posture(context.tuned, enemies, row);
    emit(context, event::EnemyShieldChanged{id_of(enemies, row), shield, ShieldChange::Raised});
}

void lose_shield(const EnemyTurn& turn, Row row, ShieldChange change) {
    Enemies& enemies = turn.enemies;
    const std::uint8_t index = enemies.vitals[row].shield_rule;
    const ShieldRule& shield = turn.context.tuned.kinds[enemies.minds[row].kind].move_set.shields[index];
    enemies.vitals[row].shield = 0.0;
    if (change == ShieldChange::Broken) {
        emit(turn.context, event::ShieldBroken{.enemy = id_of(enemies, row), .element = shield.costs.element});
    }
    if (find_script(enemies, row) == nullptr) {
        return;
    }
    refresh_posture(turn.context.tuned, enemies, row);
    emit(turn.context, event::EnemyShieldChanged{id_of(enemies, row), index, change});
    if (change != ShieldChange::Lowered) {
        run_enemy_effects(turn, row, change == ShieldChange::Broken ? shield.on_break : shield.on_end);
    }
}

void age_posture(const EnemyTurn& turn, Row row) {
    const Tuned& tuned = turn.context.tuned;
    Enemies& enemies = turn.enemies;
    ScriptedEnemy& script = *find_script(enemies, row);
    if (const StanceRule* stance = find_stance(tuned, enemies, row);
        stance != nullptr && ++script.stance_ticks >= stance->lasts) {
        take_stance(turn.context, enemies, row, stance->then);
        run_enemy_effects(turn, row, stance->on_end);
    }
    if (const ShieldRule* shield = find_shield(tuned, enemies, row); shield != nullptr && shield->lasts != never) {
        double& gauge = enemies.vitals[row].shield;
        gauge -= shield->decays ? shield->costs.gauge / shield->lasts : 0.0;
        if (++script.shield_ticks >= shield->lasts || gauge <= least_gauge) {
            lose_shield(turn, row, ShieldChange::Ended);
        }
    }
}

bool shield_faces(const ShieldRule& shield, const Enemies& enemies, Row row, Vec2 source) {
    const Body& body = enemies.bodies[row];
    return shield.arc >= 360.0 ||
           (enemies.minds[row].state != EnemyState::Stagger &&
            std::abs(degrees_of(to_local(source - body.position, body.facing))) <= shield.arc / 2.0);
}

bool wear_shield(const ShieldRule& shield, Vitals& vitals, const Hit& hit, double gauge, double damage) {
    vitals.shield -= hit.blunt ? shield.blunt_wear * hit.poise_damage : 0.0;
    vitals.shield -= shield.costs.gauge * shield.damage_wear * damage / vitals.max_hp;
    return wear_shield(shield.costs, vitals, hit, gauge);
}

}  // namespace campwatch
