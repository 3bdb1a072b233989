#include <algorithm>
#include <array>

#include "core/enemy/drops.hpp"
#include "core/enemy/postures.hpp"
#include "core/enemy/spawn.hpp"
#include "core/reports/describe.hpp"
#include "core/world/queries.hpp"
#include "web/downloads.hpp"
#include "web/move_editor/move_editor.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/inspect/parts.hpp"
#include "web/panels/tools/tools.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

void draw_overview(App& app) {
    const World& world = world_of(app.fight);
    const Scenario& scenario = *world.scenario;
    paragraph(scenario.name, {.font = Font::Title});
    paragraph(scenario.description, {.colour = palette::muted});
    ImGui::Dummy({0.0F, 8_px});
    empty_note("Nothing is selected",
               "Click an enemy, in the view or under Camps, to watch its state machine, auras and poise.");
    ImGui::Spacing();
    if (button({.name = "inspector/nearest",
                .label = "Inspect the nearest enemy",
                .icon = Icon::Search,
                .enabled = enemy_count(world.enemies) > 0})) {
        const Vec2 from = world.party ? world.party->position : app.view.camera.shown.focus;
        select(app.view, id_of(world.enemies, nearest_enemy(world.enemies, from, limits::position_metres).value_or(0)));
    }
}

void draw_resistances(const Inspected& enemy) {
    const float width = share_of_room(4, 3_px);
    for (std::size_t index = 0; index < element_names.size(); ++index) {
        const auto element = static_cast<Element>(index);
        if (index % 4 != 0) {
            ImGui::SameLine(0.0F, 3_px);
        }
        Box box = take(ImGui::GetFontSize() + font(Font::Small)->FontSize + 6_px, width);
        paint_box(box, palette::ink);
        box = box.inset(0.0F, 3_px);
        const bool shredded =
            weakness_of(enemy.world.enemies, enemy.row, Weakness::Resistance, enemy.world.tick, element) > 0.0;
        const double resistance = defence_of(enemy.world, enemy.row, element).resistance;
        paint_named_element(box.cut_top(font(Font::Small)->FontSize), element, colour_of(element));
        paint_text(box,
                   is_immune(enemy.kind, enemy.world.enemies, enemy.row, element) ? Text("Immune")
                                                                                  : Text(Percent{resistance, 1}),
                   {.colour = shredded ? palette::warning : palette::text, .align = Align::Centre});
        tip(shredded ? "Its resistance to this damage, lowered by a status." : "Its resistance to this damage.");
    }
}

void draw_attack(const Inspected& enemy, const Attack& attack, Tick used_at) {
    const std::string& name = enemy.world.scenario->catalog->labels[attack.label];
    const bool proto = enemy.mind.behaviour == Behaviour::Proto;
    const Tick wait = attack.cooldown - (proto ? enemy.world.tick - used_at : enemy.mind.cooldown_ticks);
    fact(name.empty() ? std::string_view("Strike") : name,
         Text(Number{attack.range, 1}, " m · ",
              wait > 0 ? Text("ready in ", Fixed{to_seconds(wait), 1}, " s") : Text("ready")));
    tip(Text(Percent{attack.multiplier}, " of ATK as ", title_of(attack.element), ", reaching ",
             Number{attack.reach, 1}, " m, with a cooldown of ", Number{to_seconds(attack.cooldown), 2},
             " s. These numbers are provisional."));
}

void draw_stats(const Inspected& enemy) {
    const Kind& kind = enemy.kind;
    fact("ATK", Text(Number{enemy.vitals.atk, 1}));
    fact("DEF", Text(Number{enemy.vitals.def, 1}));
    fact("Radius (provisional)", Text(Number{enemy.world.enemies.bodies[enemy.row].radius, 2}, " m"));
    if (!kind.poise_type.empty()) {
        fact(kind.provisional_traits ? "Poise type (provisional)" : "Poise type", Text(Title{kind.poise_type}),
             kind.provisional_traits ? palette::warning : palette::text);
        tip(kind.provisional_traits ? "This kind's own poise, energy and drops are not known, so it has its rank's."
                                    : "From the game's tables.");
    }
    if (enemy.rules.freeze_resistance > 0.0) {
        fact("Freeze resistance", Text(Percent{enemy.rules.freeze_resistance}));
    }
    if (kind.innate_aura) {
        fact("Innate aura", Text(Number{kind.innate_aura->gauge, 2}, " U ", title_of(kind.innate_aura->aura)),
             colour_of(kind.innate_aura->aura));
    }
    const bool runs_script = find_script(enemy.world.enemies, enemy.row) != nullptr;
    for (std::size_t index = 0; index < enemy.rules.attacks.size() && !runs_script; ++index) {
        draw_attack(enemy, enemy.rules.attacks[index], enemy.world.enemies.errands[enemy.row].ability_used_at[index]);
    }
    draw_resistances(enemy);
}

void draw_drops(const Catalog& catalog, const Kind& kind, std::int32_t level) {
    if (kind.rank == Rank::Boss) {
        paragraph("A boss drops nothing, and leaves a blossom to claim.");
        return;
    }
    const ExpectedDrops drops = expected_drops(catalog, kind, level);
    fact("Mora", drops.mora_least == drops.mora_most ? Text(Number{drops.mora_least})
                                                     : Text(Number{drops.mora_least}, " to ", Number{drops.mora_most}));
    fact("Character EXP", Text(drops.exp));
    for (const ExpectedMaterial& material : drops.materials) {
        fact(item_text(catalog, material.item), Text(Number{material.count, 3}, " a kill"));
    }
}

// Each lands through the ordinary hit path, with its roll forced.
void draw_proto_buttons(App& app, const Vitals& vitals) {
    struct Show {
        std::string_view key;
        Luck luck;
        double damage;
    };
    const double tenth = std::ceil(vitals.max_hp * 0.1);
    const std::array shows{Show{"hit", Luck::Plain, tenth}, Show{"crit", Luck::Crit, tenth},
                           Show{"miss", Luck::Miss, tenth}, Show{"death", Luck::Plain, std::ceil(vitals.max_hp) + 1.0}};
    const float width = share_of_room(static_cast<int>(shows.size()));
    for (const Show& show : shows) {
        if (&show != shows.data()) {
            ImGui::SameLine();
        }
        if (button({.name = Text("proto/", show.key),
                    .label = Text(Title{show.key}),
                    .tip = "Land a blow with this outcome",
                    .width = width})) {
            land_strike(app, command::Strike{.target = app.view.selected, .damage = show.damage, .luck = show.luck});
        }
    }
}

void draw_living_enemy(const Inspected& enemy) {
    const Behaviour behaviour = enemy.mind.behaviour;
    if (behaviour == Behaviour::Training) {
        paragraph("A training target never moves, acts, staggers or dies.");
    } else {
        draw_state(enemy);
        draw_activity(enemy);
    }
    ImGui::Spacing();
    draw_gauges(enemy);
    if (behaviour != Behaviour::Training &&
        section("inspector/why_not", "Why not?", true,
                find_script(enemy.world.enemies, enemy.row) != nullptr ? "each move, and each way out"
                                                                       : "every way out of this state")) {
        draw_moves(enemy);
        draw_exits(enemy);
    }
    if (section("inspector/cooldowns", "Internal cooldowns and statuses")) {
        draw_cooldowns_and_statuses(enemy);
    }
    if (section("inspector/stats", "Stats and resistances")) {
        draw_stats(enemy);
    }
}

void draw_absent_enemy(const World& world, std::uint32_t spawn) {
    ImGui::Spacing();
    if (const Defeat* defeat = find_defeat(world, spawn)) {
        empty_note("Defeated", "Scrub back along the timeline to see it alive.");
        fact("Respawn", due_text(world, *defeat));
        paragraph(return_condition(world, *defeat));
        name_widget("inspector/return");
    } else if (is_minion(*world.scenario, spawn)) {
        empty_note("Not in the world", "It is a minion. Scrub along the timeline to when it is summoned.");
    } else {
        empty_note("Not in the world", "It spawns when its region next comes into reach.");
    }
    ImGui::Spacing();
}

void draw_enemy(App& app) {
    const World& world = world_of(app.fight);
    const std::uint32_t index = app.view.selected.index;
    const Spawn& spawn = spawn_of(*world.scenario, index);
    const Kind& kind = kind_of(*world.scenario, spawn);
    const std::optional<Row> row = find_row(world.enemies, app.view.selected);
    const std::int32_t level =
        row ? world.enemies.vitals[*row].level : level_of(*world.scenario, rules_of(world), spawn, world.world_level);
    const bool minion = is_minion(*world.scenario, index);
    draw_inspector_title(
        app, kind.name,
        Text(row || !minion ? Text("Level ", level, " · ") : Text(""), minion ? "minion" : name_of(kind.rank), " · ",
             described(describe_key, world, app.view.selected)));
    if (world.tuned->kinds[spawn.kind].move_set.stand_in) {
        caution("inspector/stand_in", "A stand-in: there is no data on its moves, so it borrows another kind's.");
    }
    if (row && world.enemies.minds[*row].behaviour == Behaviour::Proto) {
        draw_proto_buttons(app, world.enemies.vitals[*row]);
    }
    if (row) {
        draw_living_enemy({world, *row, world.enemies.minds[*row], world.enemies.vitals[*row], kind,
                           world.tuned->kinds[spawn.kind], find_trace(app.panels.history, app.view.selected)});
    } else {
        draw_absent_enemy(world, index);
    }
    if (!minion && section("inspector/drops", "Expected drops", false,
                           !kind.drop_family && kind.rank != Rank::Boss ? "provisional" : "")) {
        draw_drops(*world.scenario->catalog, kind, level);
    }
    if (section("inspector/kind", "Tune this kind alone", false)) {
        draw_group_tuning(app, Text("kind.", std::to_string(kind.id), "."));
    }
}

}  // namespace

void draw_inspector_title(App& app, std::string_view title, std::string_view line) {
    View& view = app.view;
    const bool editable = view.selected.type == EntityType::Enemy && !view.screen.embedded &&
                          move_editor::can_edit(scenario_of(app.fight), view.selected);
    const Button edit{.name = "inspector/edit_moves",
                      .label = "Moves",
                      .icon = Icon::Pencil,
                      .tip = move_editor::edit_tip,
                      .look = Look::Quiet};
    const bool following = view.camera.follow == Follow::Selection;
    Box box = take(font(Font::Title)->FontSize + font(Font::Small)->FontSize,
                   room() - (2 * (control_height() + 4_px)) - (editable ? width_of(edit) + 2_px : 0.0F));
    paint_text(box.cut_top(font(Font::Title)->FontSize), title, {.font = Font::Title});
    paint_text(box, line, small_print);
    name_widget(Text("inspector/line/", line));
    tip(Text(title, "\n", line));
    if (editable) {
        ImGui::SameLine(0.0F, 2_px);
        if (button(edit)) {
            const Scenario& scenario = scenario_of(app.fight);
            move_editor::edit_moves(app, kind_of(scenario, spawn_of(scenario, view.selected.index)).id, view.selected);
        }
    }
    ImGui::SameLine(0.0F, 2_px);
    if (button({.name = "inspector/follow",
                .icon = Icon::Eye,
                .tip = "Follow it with the camera",
                .look = Look::Quiet,
                .on = following})) {
        view.camera.follow = following ? Follow::Party : Follow::Selection;
    }
    ImGui::SameLine(0.0F, 2_px);
    if (button({.name = "inspector/close", .icon = Icon::Close, .tip = "Select nothing", .look = Look::Quiet})) {
        select(view, {});
    }
}

Text item_text(const Catalog& catalog, std::uint32_t item) {
    const auto found = std::ranges::find(catalog.items, item, &Item::id);
    return found == catalog.items.end() ? Text(item_name(catalog, item)) : Text(found->name);
}

void draw_inspector(App& app) {
    if_extras([&app] { draw_bestiary_picker(app); });
    if (app.view.selected.type == EntityType::Enemy) {
        draw_enemy(app);
    } else if (app.view.selected.type == EntityType::Puzzle) {
        if_extras([&app] { draw_puzzle(app); });
    } else {
        draw_overview(app);
    }
}

}  // namespace campwatch::web::panels
