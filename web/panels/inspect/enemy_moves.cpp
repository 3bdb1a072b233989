// What a scripted enemy is doing, and why each of its other moves waits.
#include <algorithm>

#include "core/enemy/foresight.hpp"
#include "core/enemy/postures.hpp"
#include "core/enemy/travel.hpp"
#include "core/reports/describe.hpp"
#include "core/world/queries.hpp"
#include "web/panels/inspect/parts.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

const std::string& label_text(const Inspected& enemy, Label label) {
    return enemy.world.scenario->catalog->labels[label];
}

// Its windup and recovery, with a diamond for each hit and a line under each stretch of travel.
void paint_move_timeline(const Inspected& enemy, const Situation& situation, Box box) {
    const MoveRule& move = latest_move(situation.tuned, situation.enemies, enemy.row);
    const Tick frame = frame_of_move(enemy.mind, move);
    const double length = std::max(1, move.windup_time + move.recovery_time);
    const auto x_of = [&](Tick at) { return box.x_at(std::clamp((at + move.windup_time) / length, 0.0, 1.0)); };
    const Box legs = box.cut_bottom(4_px);
    const Box bar = box.inset(0.0F, 1_px);
    paint_box({bar.min, {x_of(0), bar.max.y}}, faded(colour_of(EnemyState::Windup), 0.75F), 2_px);
    paint_box({{x_of(0), bar.min.y}, bar.max}, faded(colour_of(EnemyState::Recovery), 0.55F), 2_px);
    for (const Leg& leg : move.travel) {
        paint_box({{x_of(leg.first), legs.min.y + 1_px}, {x_of(leg.end), legs.max.y}}, colour_of(EnemyState::Return),
                  1_px);
    }
    const Tick start = std::max(situation.now, enemy.mind.paused_until) - frame;
    for (const ForeseenStrike& strike : foresee_strikes(situation, enemy.row, Foresight::WholeMove)) {
        paint_icon({x_of(strike.made_at - start), bar.centre().y}, Icon::Diamond, colour_of(strike.element), 0.8F);
    }
    paint_vertical_line(x_of(frame), {box.min, legs.max}, palette::text, 2_px);
    name_widget(Text("inspector/running/", move.key));
    tip(Text(label_text(enemy, move.label), ": a windup of ", Number{to_seconds(move.windup_time), 2},
             " s, then a recovery of ", Number{to_seconds(move.recovery_time), 2},
             " s. Diamonds are its hits, and blue lines its travel. These timings are provisional."));
}

Text tactic_words(const Inspected& enemy, const ScriptedEnemy& script) {
    constexpr auto doing = std::to_array<std::string_view>({"Waiting", "Closing in", "Strafing", "Keeping its distance",
                                                            "Fleeing", "Holding its post", "Moving into range",
                                                            "Going to where its target was", "Searching"});
    constexpr auto idling =
        std::to_array<std::string_view>({"Standing", "Wandering", "At its post", "Sitting", "Asleep"});
    static_assert(doing.size() == tactic_names.size() && idling.size() == idling_names.size());
    if (enemy.mind.state == EnemyState::Idle) {
        const bool on_patrol = enemy.mind.patrols && enemy.mind.idling != Idling::Wander;
        return Text(on_patrol ? "On patrol" : idling[std::to_underlying(enemy.mind.idling)]);
    }
    if (enemy.mind.state != EnemyState::Chase) {
        return Text("No move or tactic");
    }
    const std::optional<std::uint16_t>& pursued = script.footwork.pursued;
    return pursued ? Text("Running in for ", label_text(enemy, enemy.rules.move_set.moves[*pursued].label))
                   : Text(doing[std::to_underlying(script.footwork.tactic)]);
}

Text posture_words(const Inspected& enemy, const ScriptedEnemy& script) {
    const Posture& posture = script.posture;
    Text words;
    const auto note = [&words](bool applies, const auto&... parts) {
        if (applies) {
            words.add(words.empty() ? "" : " · ", parts...);
        }
    };
    note(enemy.mind.hidden, "cannot be hit");
    note(posture.invisible.value_or(false), "invisible");
    note(script.height > rules_of(enemy.world).enemy.melee_height, "above melee");
    note(posture.damage_taken != 1.0, Percent{posture.damage_taken}, " damage");
    note(posture.poise_taken == 0.0, "no stagger");
    note(posture.poise_taken != 0.0 && posture.poise_taken != 1.0, Percent{posture.poise_taken}, " poise damage");
    note(posture.pace != 1.0, Percent{posture.pace}, " pace");
    note(posture.health_floor > 0.0, "held at ", Percent{posture.health_floor}, " HP");
    note(posture.weak_point.value_or(false), "weak point");
    return words;
}

void draw_stance_line(const Inspected& enemy, const ScriptedEnemy& script) {
    Box box = take(ImGui::GetFontSize());
    if (const StanceRule* stance = find_stance(*enemy.world.tuned, enemy.world.enemies, enemy.row)) {
        Text words(label_text(enemy, stance->label));
        if (stance->lasts != never) {
            words.add(" ", Fixed{to_seconds(stance->lasts - script.stance_ticks), 1}, " s");
        }
        box.cut_left(paint_text(box, "Stance ", small_print));
        box.cut_left(paint_text(box, words, {.colour = stance->dazed ? palette::warning : palette::text}) + 6_px);
        name_widget(Text("inspector/stance/", stance->key));
    }
    const Text posture = posture_words(enemy, script);
    paint_text(box, posture, small_figure);
    tip(posture.empty() ? Text("Its stance decides which moves it has, and how it takes hits.") : posture);
}

void draw_move_row(const Inspected& enemy, const Situation& situation, std::size_t index) {
    const MoveRule& move = enemy.rules.move_set.moves[index];
    const Check guard = guard_of_move(situation, enemy.row, index);
    const Check cooldown = cooldown_of_move(situation, enemy.row, index);
    const bool running = is_in_move(enemy.mind) && situation.enemies.errands[enemy.row].move == index;
    const bool barred = !holds(guard) && (guard.quantity == Quantity::Stance || guard.quantity == Quantity::Combo);
    Box box = take(ImGui::GetFontSize() + 3_px);
    name_widget(Text("inspector/move/", move.key));
    paint_text(box.cut_left(104_px), label_text(enemy, move.label),
               {.colour = running ? palette::accent : (barred ? shade::faint : palette::text)});
    paint_bar(box.cut_bottom(3_px), holds(cooldown) ? 1.0 : cooldown.value / cooldown.limit,
              holds(cooldown) ? faded(palette::good, barred ? 0.25F : 0.8F) : faded(palette::accent, 0.8F));
    const Text reason = running ? Text("running") : holds(guard) ? Text("open") : described(describe_check, guard);
    name_widget(Text("inspector/why/", move.key, "/", reason), box);
    paint_text(box, reason, {.colour = holds(guard) && !running ? palette::good : palette::muted, .font = Font::Small});
    const auto mark = [](Source source) { return source == Source::Provisional ? " (provisional)" : ""; };
    const RandomWait& wait = move.guards.cooldown;
    tip(Text(label_text(enemy, move.label), ": ", reason, "\nPriority ", move.priority, "\nRange ",
             Number{move.guards.range.least, 2}, " to ", Number{move.guards.range.most, 2}, " m",
             mark(move.range_source), "\nCooldown ", Number{to_seconds(wait.least), 1},
             wait.spread > 0 ? Text(" to ", Number{to_seconds(wait.least + wait.spread), 1}) : Text(""), " s",
             mark(move.cooldown_source),
             holds(cooldown) ? Text(", ready") : Text(", ", Fixed{cooldown.limit - cooldown.value, 1}, " s left")));
}

}  // namespace

void draw_activity(const Inspected& enemy) {
    const World& world = enemy.world;
    const ScriptedEnemy* script = find_script(world.enemies, enemy.row);
    if (script == nullptr) {
        return;
    }
    const Box box = take(20_px);
    if (is_in_move(enemy.mind)) {
        const Targets targets = targets_of(world);
        name_widget("inspector/timeline");
        paint_move_timeline(enemy, {*world.scenario, *world.tuned, world.enemies, targets, world.tick}, box);
    } else {
        paint_box(box, palette::ink, 2_px);
        paint_text(box, tactic_words(enemy, *script), {.colour = palette::muted, .align = Align::Centre});
        name_widget("inspector/tactic");
    }
    draw_stance_line(enemy, *script);
}

void draw_moves(const Inspected& enemy) {
    const World& world = enemy.world;
    const ScriptedEnemy* script = find_script(world.enemies, enemy.row);
    if (script == nullptr) {
        return;
    }
    const MoveSet& set = enemy.rules.move_set;
    const Targets targets = targets_of(world);
    const Situation situation{*world.scenario, *world.tuned, world.enemies, targets, world.tick};
    for (std::size_t index = 0; index < set.moves.size(); ++index) {
        draw_move_row(enemy, situation, index);
    }
    for (std::size_t index = 0; index < set.variables.size(); ++index) {
        if (const std::string& name = set.variables[index].name; !name.empty()) {
            fact(name,
                 Text(Number{variables_of(script->actor, static_cast<std::uint16_t>(enemy.mind.kind))[index], 2}));
        }
    }
    ImGui::Separator();
}

}  // namespace campwatch::web::panels
