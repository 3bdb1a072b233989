#include <algorithm>
#include <utility>

#include "core/reports/describe.hpp"
#include "core/reports/encounter_report.hpp"
#include "core/reports/puzzle_report.hpp"
#include "core/world/queries.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

void list_camps(CampList& camp_list, const Scenario& scenario) {
    std::vector<CampRow>& rows = camp_list.rows;
    const bool searching = !camp_list.query.empty();
    rows.clear();
    for (std::uint32_t index = 0; index < scenario.camps.size(); ++index) {
        const Camp& camp = scenario.camps[index];
        rows.push_back({.type = CampRowType::Camp, .index = index});
        if (!searching && !camp_list.open[index]) {
            continue;
        }
        const auto list = [&](std::uint32_t place) {
            const Spawn& spawn = spawn_of(scenario, place);
            if (spawn.camp == index &&
                (!searching ||
                 matches(Text(camp.id, "/", spawn.id, " ", kind_of(scenario, spawn).name), camp_list.query))) {
                rows.push_back({.type = CampRowType::Enemy, .index = place});
            }
        };
        for (std::uint32_t place = camp.first_spawn; place < camp.first_spawn + camp.spawn_count; ++place) {
            list(place);
        }
        std::ranges::for_each(camp_list.minions, list);
        if (searching && rows.back().type == CampRowType::Camp) {
            rows.pop_back();
        }
    }
    rows.push_back({.type = CampRowType::PuzzleHeading});
    for (std::uint32_t index = 0; index < scenario.puzzles.size(); ++index) {
        if (matches(Text(scenario.puzzles[index].id, " ", title_of(scenario.puzzles[index].type)), camp_list.query)) {
            rows.push_back({.type = CampRowType::Puzzle, .index = index});
        }
    }
    if (rows.back().type == CampRowType::PuzzleHeading) {
        rows.pop_back();
    }
}

void start_camp_list(CampList& camp_list, const World& world) {
    constexpr std::size_t few_camps = 8;
    camp_list = {.scenario = world.scenario};
    std::size_t opened = 0;
    for (const Camp& camp : world.scenario->camps) {
        camp_list.open.push_back(is_camp_loaded(world, camp) && ++opened <= few_camps);
    }
    list_camps(camp_list, *world.scenario);
}

// Unfolds a newly selected enemy's camp, and scrolls to it if it is out of sight.
void reveal_selection(App& app) {
    if (std::exchange(app.panels.camp_list.revealed, app.view.selected) == app.view.selected ||
        app.view.selected.type != EntityType::Enemy) {
        return;
    }
    app.panels.camp_list.open[spawn_of(scenario_of(app.fight), app.view.selected.index).camp] = true;
    list_camps(app.panels.camp_list, scenario_of(app.fight));
    const auto found = std::ranges::find_if(app.panels.camp_list.rows, [&app](CampRow row) {
        return row.type == CampRowType::Enemy && row.index == app.view.selected.index;
    });
    const float y = static_cast<float>(found - app.panels.camp_list.rows.begin()) * ImGui::GetFrameHeightWithSpacing();
    if (y < ImGui::GetScrollY() || y + control_height() > ImGui::GetScrollY() + ImGui::GetWindowHeight()) {
        ImGui::SetScrollY(y - (ImGui::GetWindowHeight() * 0.5F));
    }
}

const Camp& camp_of(const World& world, const Defeat& defeat) {
    return world.scenario->camps[world.scenario->spawns[defeat.spawn].camp];
}

Text camp_status(const World& world, const Camp& camp) {
    if (!is_camp_loaded(world, camp)) {
        return Text("out of reach");
    }
    const auto index = static_cast<std::uint32_t>(&camp - world.scenario->camps.data());
    if (!world.encounter.waves.empty() && !world.encounter.waves[index].arrived) {
        return described(describe_awaited, world, index);
    }
    const auto first_from = [&world](std::uint32_t spawn) {
        return std::ranges::lower_bound(world.enemies.minds, spawn, {}, &Mind::spawn);
    };
    const auto standing = std::count_if(first_from(camp.first_spawn), first_from(camp.first_spawn + camp.spawn_count),
                                        [](const Mind& mind) { return mind.state != EnemyState::Dead; });
    if (standing > 0) {
        return Text(standing, " of ", camp.spawn_count);
    }
    const Defeat* defeat = find_defeat(world, camp.first_spawn);
    const bool due = defeat != nullptr && seconds_until_due(world, *defeat).value_or(1) <= 0;
    return due ? due_text(world, *defeat) : Text("cleared");
}

// Returns whether it was folded or unfolded.
bool draw_camp_row(App& app, std::uint32_t index) {
    CampList& camp_list = app.panels.camp_list;
    const World& world = world_of(app.fight);
    const Camp& camp = world.scenario->camps[index];
    const Pressed press = list_row(-1 - static_cast<int>(index), false);
    name_widget(Text("camp/", camp.id));
    Box box = press.box;
    const bool open = camp_list.open[index] || !camp_list.query.empty();
    paint_icon(box.cut_left(18_px).centre(), open ? Icon::Down : Icon::Right, shade::faint, 0.85F);
    box.cut_right(4_px);
    box.cut_right(paint_text(box, camp_status(world, camp), small_figure) + 6_px);
    box.cut_left(paint_text(box, camp.id, {.font = Font::Strong}) + 6_px);
    paint_text(box, camp.behaviour == Behaviour::Camp ? "" : name_of(camp.behaviour), small_print);
    camp_list.open[index] = camp_list.open[index] != press.clicked;
    return press.clicked;
}

void answer_row(App& app, const Pressed& press, EntityId id, Vec2 position) {
    if (press.clicked) {
        select(app.view, id);
    }
    if (!press.hovered) {
        return;
    }
    app.view.hovered = id;
    tip(Text(described(describe_entity, world_of(app.fight), id),
             "\nClick to inspect, and double-click to look at it."));
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        look_at(app.view, position);
    }
}

void draw_enemy_row(App& app, std::uint32_t index) {
    const World& world = world_of(app.fight);
    const Spawn& spawn = spawn_of(*world.scenario, index);
    const EntityId id = enemy_id(index);
    const std::optional<Row> row = find_row(world.enemies, id);
    const Pressed press = list_row(static_cast<int>(index), app.view.selected == id);
    const Text key = described(describe_key, world, id);
    const std::string_view own_key = std::string_view(key).substr(std::string_view(key).find('/') + 1);
    name_widget(Text("camps/", key));
    Box box = press.box.inset(4_px, 0.0F);
    paint_kind(box.cut_left(box.height()), kind_of(*world.scenario, spawn), row ? 1.0F : 0.35F);
    box.cut_left(6_px);
    if (row) {
        const EnemyState state = world.enemies.minds[*row].state;
        const Vitals& vitals = world.enemies.vitals[*row];
        if (vitals.hp < vitals.max_hp) {
            paint_bar(Box(box).cut_bottom(2_px), vitals.hp / vitals.max_hp, palette::health);
        }
        paint_text(
            box.cut_right(52_px), Text(Title{name_of(state)}),
            {.colour = mixed(colour_of(state), palette::text, 0.3F), .font = Font::Small, .align = Align::Right});
    } else if (const Defeat* defeat = find_defeat(world, index)) {
        box.cut_right(paint_text(box, due_text(world, *defeat), small_figure) + 6_px);
    }
    // A long name gives way to its mark.
    const Kind& kind = kind_of(*world.scenario, spawn);
    const Pen pen{.colour = row ? palette::text : shade::faint};
    box.cut_left(paint_text(Box(box).cut_left(box.width() - width_of(stand_in_mark(kind))), kind.name, pen));
    box.cut_left(paint_text(box, stand_in_mark(kind), pen) + 5_px);
    if (box.width() >= width_of(own_key, Font::Small)) {
        paint_text(box, own_key, {.colour = shade::faint, .font = Font::Small});
    }
    answer_row(app, press, id, row ? world.enemies.bodies[*row].position : spawn.position);
}

void draw_puzzle_row(App& app, std::uint32_t index) {
    const World& world = world_of(app.fight);
    const PuzzleSetup& puzzle = world.scenario->puzzles[index];
    const Pressed press =
        list_row(-1 - static_cast<int>(world.scenario->camps.size() + index), app.view.selected == puzzle_id(index));
    name_widget(Text("puzzles/", puzzle.id));
    Box box = press.box.inset(4_px, 0.0F);
    paint_icon(box.cut_left(14_px).centre(), Icon::Diamond,
               is_solved(world.puzzles, index) ? palette::good : palette::muted, 0.9F);
    box.cut_left(3_px);
    box.cut_right(paint_text(box, Text(Title{name_of(puzzle.type, world.puzzles.states[index])}), small_figure) + 6_px);
    box.cut_left(paint_text(box, puzzle.id) + 5_px);
    paint_text(box, name_of(puzzle.type), {.colour = shade::faint, .font = Font::Small});
    answer_row(app, press, puzzle_id(index), puzzle.position);
}

}  // namespace

Text due_text(const World& world, const Defeat& defeat) {
    if (is_wave(*world.scenario, camp_of(world, defeat))) {
        return Text("defeated");
    }
    const std::optional<std::int64_t> seconds = seconds_until_due(world, defeat);
    if (!seconds) {
        return Text("blossom unclaimed");
    }
    if (*seconds > 0) {
        return Text("in ", Span{*seconds});
    }
    if (!world.party) {
        return Text("due: no party");
    }
    return Text(is_camp_loaded(world, camp_of(world, defeat)) ? "due: walk away" : "due: come near");
}

Text return_condition(const World& world, const Defeat& defeat) {
    const Camp& camp = camp_of(world, defeat);
    if (is_wave(*world.scenario, camp)) {
        return Text("A wave comes once in a fight.");
    }
    const Number reach{rules_of(world).world.region_reach, 1};
    Text words("Nobody reappears in view. Once due, it returns ");
    if (!world.party) {
        return words.add("when the World Level changes, since there is no party to walk away.");
    }
    if (!camp.region) {
        return words.add("when the character is more than ", reach, " m from its home.");
    }
    const Region& region = world.scenario->regions[*camp.region];
    return words.add("when the character ", is_camp_loaded(world, camp) ? "leaves and then " : "", "comes within ",
                     reach, " m of ", region.name.empty() ? region.id : region.name, ".");
}

void draw_camps(App& app) {
    CampList& camp_list = app.panels.camp_list;
    if (camp_list.scenario != world_of(app.fight).scenario) {
        start_camp_list(camp_list, world_of(app.fight));
    }
    const std::vector<Minion>& minions = world_of(app.fight).enemies.scripts.minions;
    if (!std::ranges::equal(camp_list.minions, minions, {}, {}, &Minion::spawn)) {
        camp_list.minions.resize(minions.size());
        std::ranges::transform(minions, camp_list.minions.begin(), &Minion::spawn);
        list_camps(camp_list, scenario_of(app.fight));
    }
    bool relist = search_field("camps/search", "Search enemies", camp_list.query);
    begin_scroll("camps");
    reveal_selection(app);
    if (camp_list.rows.empty()) {
        paragraph(camp_list.query.empty() ? "This scenario has no camps." : "No enemy matches.");
    }
    clipped(camp_list.rows.size(), [&](std::size_t place) {
        const CampRow row = camp_list.rows[place];
        if (row.type == CampRowType::Camp) {
            relist = draw_camp_row(app, row.index) || relist;
        } else if (row.type == CampRowType::Enemy) {
            draw_enemy_row(app, row.index);
        } else if (row.type == CampRowType::Puzzle) {
            draw_puzzle_row(app, row.index);
        } else {
            label("Puzzles", {.font = Font::Strong});
        }
    });
    end_scroll();
    if (relist) {
        list_camps(camp_list, scenario_of(app.fight));
    }
}

}  // namespace campwatch::web::panels
