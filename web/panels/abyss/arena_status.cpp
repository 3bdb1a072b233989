#include <algorithm>
#include <cmath>

#include "core/math/trig.hpp"
#include "core/reports/encounter_report.hpp"
#include "web/panels/abyss/abyss.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

constexpr Colour status_backing = faded(palette::ink, 0.85F);

// Each camp of the round is a wave.
Text waves_text(const World& world) {
    const Encounter& encounter = world.encounter;
    std::uint32_t waves = 0;
    std::uint32_t arrived = 0;
    std::uint32_t left = 0;
    for (std::size_t index = 0; index < encounter.waves.size(); ++index) {
        if (const Camp& camp = world.scenario->camps[index]; camp.round == encounter.round) {
            ++waves;
            arrived += encounter.waves[index].arrived ? 1 : 0;
            left += camp.spawn_count - encounter.waves[index].fallen;
        }
    }
    return Text("Wave ", arrived, " of ", waves, " · ", left, left == 1 ? " enemy left" : " enemies left");
}

void paint_clock(const World& world, Box box) {
    const Encounter& encounter = world.encounter;
    const std::optional<Tick>& limit = chamber_of(*world.scenario, encounter).time_limit;
    const double seconds =
        limit ? std::ceil(to_seconds(*limit - encounter.clock)) : std::floor(to_seconds(encounter.clock));
    const Text clock(Time{seconds, 0});
    name_widget(Text("arena/clock/", clock), box);
    const Colour colour = limit && seconds <= 30.0 ? palette::bad : palette::text;
    box.cut_left(paint_text(box, clock, {.colour = colour, .font = Font::Title}) + 8_px);
    paint_text(box, Text(Title{described(describe_round, *world.scenario, encounter.round)}), small_print);
}

void paint_star_marks(const World& world, Box box) {
    const Chamber& chamber = chamber_of(*world.scenario, world.encounter);
    const std::uint32_t in_reach =
        is_loss(world.encounter.result) ? 0 : stars_in_reach(*world.scenario, world.encounter);
    name_widget(Text("arena/stars/", in_reach), box);
    const float width = box.width() / most_stars;
    for (std::size_t star = 0; star < chamber.stars.size(); ++star) {
        Box cell = box.cut_left(width);
        paint_star(cell.cut_left(14_px).centre(), 7_px, star < in_reach);
        cell.cut_left(4_px);
        const double mark = chamber.stars[star];
        paint_text(cell, chamber.monolith ? Text("> ", Percent{mark / 100.0}) : Text("> ", Time{mark, 0}), small_print);
    }
}

void paint_monolith_health(double share, Box box) {
    name_widget("arena/monolith", box);
    paint_text(box.cut_left(58_px), "Monolith", small_print);
    paint_text(box.cut_right(38_px), Text(Percent{std::ceil(share * 100.0) / 100.0}), small_figure);
    paint_bar(box.inset(0.0F, 7_px), share, palette::accent);
}

void draw_arena_result(const World& world, Box view) {
    const Encounter& encounter = world.encounter;
    const ChamberScore total = total_score(encounter);
    const bool won = encounter.result == ArenaResult::Won;
    std::size_t offered = 0;
    for (const Chamber& chamber : world.scenario->arena->chambers) {
        offered += chamber.stars.size();
    }
    const ImVec2 centre(view.centre().x, view.min.y + (view.height() * 0.42F));
    const ImVec2 half(std::min(130_px, view.width() * 0.5F), offered > 0 ? 44_px : 31_px);
    Box box{centre - half, centre + half};
    begin_pane("arena_result", box, 0, ImGuiWindowFlags_NoInputs);
    name_widget(Text("arena/result/", name_of(encounter.result)), box);
    paint_box(box, status_backing, 10_px);
    box = box.inset(10_px, 8_px);
    paint_text(box.cut_top(26_px), Text(won ? "Won in " : "Lost after ", Time{to_seconds(total.time), 1}),
               {.colour = won ? palette::good : palette::bad, .font = Font::Title, .align = Align::Centre});
    const bool approximate = !world.scenario->not_modelled.empty();
    paint_text(box.cut_top(20_px),
               Text(Title{won ? "cleared" : reason_for(encounter.result)}, approximate ? " · approximate" : ""),
               {.colour = palette::muted, .font = Font::Small, .align = Align::Centre});
    const float pitch = std::min(24_px, box.width() / static_cast<float>(std::max<std::size_t>(offered, 1)));
    for (std::size_t star = 0; star < offered; ++star) {
        const float place = static_cast<float>(star) - (static_cast<float>(offered - 1) * 0.5F);
        paint_star(box.centre() + ImVec2(place * pitch, 0.0F), pitch * 0.45F, star < total.stars);
    }
    ImGui::End();
}

}  // namespace

void paint_star(ImVec2 centre, float radius, bool earned) {
    constexpr int corners = 10;
    const auto corner = [&](int index) {
        const Vec2 way = direction_at(360.0 * index / corners) * (index % 2 == 0 ? 1.0 : 0.45);
        return centre + (ImVec2(static_cast<float>(way.x), static_cast<float>(-way.y)) * radius);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // ImGui fills only convex shapes, so it is five kites, each of which reaches past the centre to hide the seams.
    for (int tip_corner = 0; earned && tip_corner < corners; tip_corner += 2) {
        list.AddQuadFilled(corner(tip_corner + 5), corner(tip_corner + 9), corner(tip_corner), corner(tip_corner + 1),
                           palette::accent);
    }
    for (int index = 0; index < corners; ++index) {
        list.PathLineTo(corner(index));
    }
    list.PathStroke(earned ? palette::accent : shade::faint, ImDrawFlags_Closed, 1_px);
}

void draw_arena_status(App& app, Box& view) {
    const World& world = world_of(app.fight);
    if (!world.scenario->arena) {
        return;
    }
    const Chamber& chamber = chamber_of(*world.scenario, world.encounter);
    const Box strip = view.cut_top(58_px);
    // The view ends below it, so the whole strip is a panel.
    begin_pane("arena", strip, 0, ImGuiWindowFlags_NoInputs);
    paint_box(strip, palette::panel, 0.0F);
    const Box panel = strip.inset(std::max(6_px, std::floor((strip.width() - 470_px) * 0.5F)), 3_px);
    Box box = panel.inset(10_px, 4_px);
    Box marks = box.cut_right(chamber.monolith || !chamber.stars.empty() ? 186_px : 0.0F);
    paint_clock(world, box.cut_top(25_px));
    const Text waves = waves_text(world);
    name_widget(Text("arena/", waves), box);
    paint_text(box, waves, {.font = Font::Small});
    if (chamber.monolith) {
        paint_monolith_health(world.encounter.monolith_hp / chamber.monolith->hp, marks.cut_bottom(19_px));
    }
    paint_star_marks(world, marks);
    ImGui::End();
    if (world.encounter.result != ArenaResult::Playing) {
        draw_arena_result(world, view);
    }
}

}  // namespace campwatch::web::panels
