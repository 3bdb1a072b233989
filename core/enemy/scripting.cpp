#include "core/enemy/scripting.hpp"

#include <algorithm>

#include "core/enemy/postures.hpp"
#include "core/enemy/side.hpp"
#include "core/math/trig.hpp"

namespace campwatch {
namespace {

Scope enemy_scope(const Enemies& enemies, Row row) {
    return {.owner = enemies.minds[row].spawn, .definition = static_cast<std::uint16_t>(enemies.minds[row].kind)};
}

void raise_for_enemy(const EnemyTurn& turn, Row row, TriggerType type, Payload payload = {},
                     std::optional<std::uint32_t> member = std::nullopt) {
    if (!listens_to(turn.context.tuned.kinds[turn.enemies.minds[row].kind].move_set, type)) {
        return;
    }
    EnemySide side(turn);
    Scope scope = enemy_scope(turn.enemies, row);
    scope.member = member;
    scope.element = payload.hit != nullptr ? payload.hit->element : Element::Physical;
    payload.actor = scope.owner;
    Invocation invocation{.scope = scope, .payload = &payload};
    run_triggers(side, type, invocation, false);
}

bool is_status_of(const MoveSet& set, const Debuff& debuff) {
    return std::ranges::contains(set.statuses, debuff.id, &StatusRule::id);
}

// For this one tick. Hitlag has already lengthened its statuses.
void hold_timers(const Context& context, Enemies& enemies, Row row) {
    const Mind& mind = enemies.minds[row];
    const Tick last_tick = context.now - 1;
    delay_tasks(enemies.scripts.running, id_of(enemies, row), 1);
    delay_lockouts(find_script(enemies, row)->actor, last_tick, 1);
    if (is_paused(mind, context.now)) {
        return;
    }
    // Its turn counts the time since its recovery through Freeze, as a kind without a script needs.
    enemies.minds[row].cooldown_ticks -= 1;
    for (Debuff& debuff : debuffs_of(enemies, row)) {
        const bool runs = debuff.follows_holder && debuff.until > last_tick && debuff.until != never;
        debuff.until += runs && is_status_of(context.tuned.kinds[mind.kind].move_set, debuff) ? 1 : 0;
    }
}

[[gnu::noinline]] void note_windup_or_hold(const Context& context, Enemies& enemies, Row row) {
    const Mind& mind = enemies.minds[row];
    if (mind.state == EnemyState::Windup && !mind.frozen) {
        enemies.scripts.attackers += latest_move(context.tuned, enemies, row).strike ? 1 : 0;
    }
    if (mind.frozen || is_paused(mind, context.now)) {
        hold_timers(context, enemies, row);
    }
}

void tell_of_death(const EnemyTurn& turn, Row fallen) {
    const Enemies& enemies = turn.enemies;
    const Mind& dead = enemies.minds[fallen];
    if (find_script(enemies, fallen) != nullptr) {
        raise_for_enemy(turn, fallen, TriggerType::Death);
    }
    const auto mourns = [](const KindRules& kind) { return listens_to(kind.move_set, TriggerType::AllyDied); };
    for (Row row = std::ranges::any_of(turn.context.tuned.kinds, mourns) ? 0 : enemy_count(enemies);
         row < enemy_count(enemies); ++row) {
        if (enemies.minds[row].camp == dead.camp && is_alive(enemies, row) && find_script(enemies, row) != nullptr) {
            raise_for_enemy(turn, row, TriggerType::AllyDied, {}, dead.spawn);
        }
    }
}

void start_shared_cooldowns(const Context& context, Enemies& enemies, Row row) {
    const MoveSet& set = context.tuned.kinds[enemies.minds[row].kind].move_set;
    ScriptedEnemy& script = *find_script(enemies, row);
    std::vector<PackTurn>& turns = enemies.scripts.pack_turns;
    for (const std::uint16_t shared : latest_move(context.tuned, enemies, row).guards.shares) {
        script.moves[set.moves.size() + shared] = {.used = true, .at = script.fight_ticks};
        if (const SharedCooldown& cooldown = set.cooldowns[shared]; cooldown.pack) {
            std::erase_if(turns, [&](const PackTurn& turn) { return turn.id == cooldown.id; });
            turns.push_back({.id = cooldown.id, .at = context.now});
        }
    }
}

void blank_script(ScriptedEnemy& script) {
    script = {.moves = std::move(script.moves), .actor = std::move(script.actor)};
    script.moves.clear();
    script.actor.variables.clear();
    script.actor.lockouts.clear();
}

}  // namespace

void release_script(Enemies& enemies, Row row) {
    if (Slot& slot = enemies.minds[row].script_slot; slot != no_slot) {
        blank_script(enemies.scripts.enemies.items[slot]);
        enemies.scripts.enemies.free.push_back(std::exchange(slot, no_slot));
    }
}

void reset_script(const Tuned& tuned, Enemies& enemies, Row row) {
    Mind& mind = enemies.minds[row];
    const MoveSet& set = tuned.kinds[mind.kind].move_set;
    ScriptedEnemy& script = claim(enemies.scripts.enemies, mind.script_slot);
    blank_script(script);
    script.moves.assign(set.moves.size() + set.cooldowns.size(), {});
    for (MoveUse& use : script.moves) {
        use.roll = draw_unit(enemies.errands[row].wander_rolls);
    }
    add_variables(script.actor, set, static_cast<std::uint16_t>(mind.kind));
    refresh_posture(tuned, enemies, row);
    script.height = script.posture.height.value_or(0.0);
    if (listens_to(set, TriggerType::Start)) {
        enemies.scripts.starting.push_back(mind.spawn);
    }
    std::erase_if(enemies.scripts.running.tasks, [&](const Task& task) { return task.scope.owner == mind.spawn; });
    if (find_afflictions(enemies, row) != nullptr) {
        debuffs_of(enemies, row).erase_if([&set](const Debuff& debuff) { return is_status_of(set, debuff); });
    }
}

void run_enemy_scripts(const EnemyTurn& turn) {
    Enemies& enemies = turn.enemies;
    EnemyScripts& scripts = enemies.scripts;
    scripts.attackers = 0;
    const Tick now = turn.context.now;
    for (Row row = 0; const Mind& mind : enemies.minds) {
        if ((mind.state == EnemyState::Windup || mind.frozen || is_paused(mind, now)) && mind.script_slot != no_slot)
            [[unlikely]] {
            note_windup_or_hold(turn.context, enemies, row);
        }
        ++row;
    }
    for (const std::uint32_t spawn : scripts.starting) {
        if (const std::optional<Row> row = find_living_row(enemies, enemy_id(spawn))) {
            raise_for_enemy(turn, *row, TriggerType::Start);
        }
    }
    scripts.starting.clear();
    // NOLINTNEXTLINE(modernize-loop-convert): one death may bring another.
    for (std::size_t next = 0; next < scripts.fallen.size(); ++next) {
        if (const std::optional<Row> row = find_row(enemies, enemy_id(scripts.fallen[next]))) {
            tell_of_death(turn, *row);
        }
    }
    scripts.fallen.clear();
    if (has_due_tasks(scripts.running, now)) {
        EnemySide side(turn);
        run_due_tasks(side);
    }
}

void start_scripted_move(const EnemyTurn& turn, Row row, bool provoked) {
    Enemies& enemies = turn.enemies;
    Blackboard& blackboard = enemies.errands[row];
    ScriptedEnemy& script = *find_script(enemies, row);
    const MoveRule& move = latest_move(turn.context.tuned, enemies, row);
    if (provoked) {
        interrupt_script(enemies, row);
        script.forced.reset();
    }
    script.provoked = provoked;
    script.cast = ++enemies.scripts.running.casts;
    script.moves[blackboard.move] = {
        .used = true, .at = script.fight_ticks, .roll = draw_unit(blackboard.wander_rolls)};
    script.journey = {.side = direction_at(draw_between(blackboard.wander_rolls, 0.0, 360.0))};
    script.footwork.pursued.reset();
    script.footwork.flight_left = 0.0;
    enemies.scripts.attackers += move.strike ? 1 : 0;
    start_shared_cooldowns(turn.context, enemies, row);
    refresh_posture(turn.context.tuned, enemies, row);
    raise_for_enemy(turn, row, TriggerType::Action);
}

void run_move_timeline(const EnemyTurn& turn, Row row) {
    EnemySide side(turn);
    Scope scope = enemy_scope(turn.enemies, row);
    scope.cast = find_script(turn.enemies, row)->cast;
    scope.point = turn.enemies.errands[row].aim;
    run_effects(side, latest_move(turn.context.tuned, turn.enemies, row).timeline, {.scope = scope});
}

void run_enemy_effects(const EnemyTurn& turn, Row row, const Effects& effects) {
    EnemySide side(turn);
    run_effects(side, effects, {.scope = enemy_scope(turn.enemies, row)});
}

void interrupt_script(Enemies& enemies, Row row) {
    std::erase_if(enemies.scripts.running.tasks, [&](const Task& task) {
        return task.clock == id_of(enemies, row) && (task.scope.cast != 0 || !is_alive(enemies, row));
    });
}

void raise_lethal_damage(const EnemyTurn& turn, Row row, const Hit& hit) {
    raise_for_enemy(turn, row, TriggerType::LethalDamage, {.hit = &hit});
}

void raise_hurt(const EnemyTurn& turn, Row row, const Hit& hit, double hp_lost) {
    raise_for_enemy(turn, row, TriggerType::Hurt, {.hit = &hit, .amount = hp_lost});
    if (hp_lost > 0.0) {
        raise_for_enemy(turn, row, TriggerType::HealthLost, {.hit = &hit, .amount = hp_lost});
    }
}

void raise_hit_landed(const EnemyTurn& turn, Row row, const Hit& hit, double damage) {
    raise_for_enemy(
        turn, row, TriggerType::Hit,
        {.kind = std::to_underlying(HitType::EnemyStrike), .origin = origin_of(hit), .hit = &hit, .amount = damage});
}

void raise_drained(const EnemyTurn& turn, Row row, double hp_lost, Origin origin) {
    raise_for_enemy(turn, row, TriggerType::HealthLost, {.origin = origin, .amount = hp_lost});
}

}  // namespace campwatch
