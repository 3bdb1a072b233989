// The forms for the chosen move: its timing and combo, and its guards.
#include <algorithm>
#include <utility>

#include "core/content/definition_reader.hpp"
#include "core/reports/describe.hpp"
#include "web/move_editor/forms.hpp"
#include "web/panels/ui/widget_state.hpp"

namespace campwatch::web::panels::move_editor {
namespace {

void draw_aim_rows(const Form& form, const MoveRule& move) {
    heading("Aim");
    flag_row(form, "turns", "Faces its target as it starts", move.turns, "Off for a swipe of the tail.");
    if (bool tracks = move.tracks.has_value(); toggle("move/keeps_aiming", "Keeps aiming", tracks)) {
        put(form.desk, form.path, "tracks", tracks ? Json(-move.windup_time / 3) : Json(false));
    }
    tip("It follows the target until the frame below. From then on a step aside can dodge it.");
    if (move.tracks) {
        figure_row(form,
                   {"tracks", "Until frame", Measure::Frames, -1.0 * move.windup_time, 1.0 * move.recovery_time, 0,
                    "Frame 0 is the windup's end."},
                   *move.tracks);
    }
}

void draw_combo_link(const Desk& desk, const MoveRule& next, std::size_t place) {
    const Text words(place == 0 ? "Then " : "or else ", name_of(desk.now, next.label));
    const float width = room() - control_height() - 8_px;
    if (button({.name = Text("combo/", place), .label = words, .tip = "Go to this move", .width = width})) {
        const std::span<const JsonMember> moves = rows_in(desk.now.written, "moves");
        choose_move(desk.app,
                    static_cast<std::size_t>(std::ranges::find(moves, next.key, &JsonMember::key) - moves.begin()));
    }
    ImGui::SameLine();
    if (button({.name = Text("combo/", place, "/remove"), .icon = Icon::Close, .tip = "Unchain it"})) {
        change(desk, [&](Json& set) { remove_item(set, below(path_of_move(desk.now), "combo", place)); });
    }
}

void draw_combo(const Desk& desk) {
    const MoveRule& move = *desk.now.move;
    const std::vector<MoveRule>& moves = desk.now.set->moves;
    heading("Combo", "what follows at once");
    for (std::size_t place = 0; place < move.combo.size(); ++place) {
        draw_combo_link(desk, moves[move.combo[place]], place);
    }
    if (begin_choice("combo/add", move.combo.empty() ? "Chain into a move…" : "Or else into…")) {
        const auto chain = [&desk](Json& set, std::string_view key) {
            editor::append(at_path(set, path_of_move(desk.now)), "combo", key);
        };
        if (option("A new move")) {
            change(desk, [&](Json& set) {
                add_move(set);
                JsonMember& added = set.find("moves")->as<Json::Object>()->back();
                added.value.set("combo_only", true);
                added.value.erase("cooldown");
                added.value.erase("range");
                chain(set, added.key);
            });
        }
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (!std::ranges::contains(move.combo, index) && option(name_of(desk.now, moves[index].label))) {
                change(desk, [&](Json& set) { chain(set, moves[index].key); });
            }
        }
        end_menu();
    }
    const bool stops_short = !move.combo.empty() && !desk.state.whole_fight && desk.now.rehearsal.moves.size() == 1;
    paragraph("The first of these whose guards hold starts as the recovery ends.");
    if (stops_short) {
        caution("combo/stops_short",
                Text(name_of(desk.now, moves[move.combo.front()].label), " does not follow in this rehearsal: ",
                     described(describe_check, desk.now.rehearsal.combo_guard), "."));
    }
}

campwatch::Bounds bounds_of_wait(RandomWait wait) { return {1.0 * wait.least, 1.0 * wait.least + wait.spread}; }

void draw_place_guards(const Form& form, const MoveGuards& guards) {
    heading("Its target", "drag the rings on the ground");
    bounds_rows(form,
                {"range", "No nearer than", Measure::Metres, 0, longest_script_distance, 3, "Between centres.",
                 longest_script_distance},
                "No farther than", guards.range);
    figure_row(
        form,
        {"close_to", "Runs in to", Measure::Metres, 0, 30, 2,
         "Once it has chosen the move, it runs until the target is this near. At 0 it starts where it stands.", 0},
        guards.close_to.value_or(0.0));
    bounds_rows(form, {"angle", "Angle from", Measure::Degrees, 0, 180, 0, "From straight ahead, to either side.", 180},
                "Angle up to", guards.angle);
}

void draw_time_guards(const Form& form, const MoveGuards& guards) {
    constexpr double longest = 120 * ticks_per_second;
    heading("Waits");
    bounds_rows(form,
                {"cooldown", "Cooldown from", Measure::Seconds, 0, longest, 300,
                 "Since it last started. It is drawn afresh each time, between these two.", 0},
                "Cooldown up to", bounds_of_wait(guards.cooldown));
    bounds_rows(form,
                {"first_cooldown", "First wait from", Measure::Seconds, 0, longest, 300, "Since the fight began.", 0},
                "First wait up to", bounds_of_wait(guards.first_cooldown));
    figure_row(form,
               {"rest", "Rest before it", Measure::Seconds, 0, longest, 120,
                "Since the recovery of any move that tires it. A combo does not wait for this."},
               guards.rest);
    const std::vector<SharedCooldown>& cooldowns = form.desk.now.set->cooldowns;
    for (std::size_t index = 0; index < cooldowns.size(); ++index) {
        const SharedCooldown& cooldown = cooldowns[index];
        bool shares = std::ranges::contains(guards.shares, index);
        if (toggle(Text("guard/shares/", cooldown.key),
                   Text(name_of(form.desk.now, cooldown.label), ", ", Number{to_seconds(cooldown.lasts), 1}, " s"),
                   shares)) {
            Json keys = json_array(list_in(json_of(form), "shares"));
            if (std::erase(*keys.as<Json::Array>(), Json(cooldown.key)) == 0) {
                keys.push(cooldown.key);
            }
            put(form.desk, form.path, "shares", keys);
        }
        tip(cooldown.pack ? "A wait that the whole pack shares, so that its members take turns."
                          : "A wait that several of its moves share.");
    }
}

}  // namespace

void draw_move_form(const Desk& desk) {
    const MoveRule& move = *desk.now.move;
    const Form form{desk, "move", path_of_move(desk.now)};
    name_row(form, move.label);
    choice_row(form, "motion", "Looks like", gesture_names, std::to_underlying(move.motion));
    figure_row(form, {"windup", "Windup", Measure::Frames, 0, 600, 40, "The warning, in frames. A second has 60."},
               move.windup_time);
    double recovery = move.recovery_time;
    if (const SliderEdit edit = figure_slider(
            form,
            {"recovery", "Recovery", Measure::Frames, 0, 1200, 60, "From the windup's end. Later hits fall within it."},
            recovery);
        edit != SliderEdit::No) {
        set_recovery(desk, static_cast<Tick>(recovery), edit);
    }
    draw_combo(desk);
    draw_aim_rows(form, move);
    heading("Meanwhile");
    figure_row(form, {"poise_taken", "Poise damage taken", Measure::Share, 0, 3, 1, "At 0 it cannot be staggered.", 1},
               move.posture.poise_taken);
    figure_row(form, {"damage_taken", "Damage taken", Measure::Share, 0, 3, 1, "", 1}, move.posture.damage_taken);
    flag_row(form, "tires", "It needs a rest afterwards", move.tires, "Off for a taunt or a dodge.");
}

void draw_guard_form(const Desk& desk) {
    const MoveRule& move = *desk.now.move;
    const Form form{desk, "guard", path_of_move(desk.now)};
    figure_row(
        form,
        {"priority", "Priority", Measure::Count, -10, 30, 0, "Of the moves whose guards hold, the highest starts.", 0},
        move.priority);
    flag_row(form, "combo_only", "Only in a combo", move.guards.combo_only,
             "It starts only when another move chains into it, or a phase opens with it.");
    draw_place_guards(form, move.guards);
    draw_time_guards(form, move.guards);
    heading("Itself");
    bounds_rows(form, {"hp_share", "Health from", Measure::Share, 0, 1, 0, "", 1}, "Health up to",
                move.guards.hp_share);
    const std::vector<StanceRule>& stances = desk.now.set->stances;
    for (std::size_t index = 0; stances.size() > 1 && index < stances.size(); ++index) {
        stance_toggle(desk, Text("guard/stance/", stances[index].key),
                      Text("In ", name_of(desk.now, stances[index].label)), move, index);
    }
    formula_row(form, "if", "Only if", "not target.shielded");
}

}  // namespace campwatch::web::panels::move_editor
