#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/reports/describe.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

// One term, and the total so far.
void draw_term(std::string_view what, std::string_view term, double running, bool matters = true) {
    Box box = take(ImGui::GetFontSize());
    paint_text(box.cut_right(72_px), Text(Fixed{running, 1}), small_figure);
    box.cut_right(paint_text(box, term, {.colour = matters ? palette::text : shade::faint, .align = Align::Right}) +
                  6_px);
    paint_text(box, what, {.colour = palette::muted});
}

void draw_sum(const event::Damaged& hit) {
    constexpr auto stat_titles = std::to_array<std::string_view>(
        {"Base damage", "ATK", "DEF", "Max HP", "Elemental Mastery", "Level multiplier"});
    const DamageSum& sum = hit.sum;
    const bool reaction = hit.source.type == HitType::Reaction;
    double running = sum.stat;
    const auto add = [&running](std::string_view what, double amount) {
        if (amount != 0.0) {
            running += amount;
            draw_term(what, Text("+ ", Number{amount, 1}), running);
        }
    };
    const auto multiply = [&running](std::string_view what, double factor) {
        running *= factor;
        draw_term(what, Text("× ", Number{factor, 3}), running, factor != 1.0);
    };
    draw_term(stat_titles[std::to_underlying(hit.source.scaling)], Text(Number{sum.stat, 1}), running);
    multiply(reaction ? "Reaction's multiplier" : "Multiplier", sum.multiplier);
    add("Flat damage", sum.flat);
    add(title_of(hit.boost), sum.additive);
    multiply(Text(reaction ? "Mastery and bonuses, " : "Damage bonuses, ", Percent{sum.bonus, 1}), 1.0 + sum.bonus);
    multiply(hit.crit ? "Critical hit" : "No critical hit", sum.crit);
    multiply("Target's DEF", sum.defence);
    multiply(Text("Target's ", title_of(hit.element), " RES"), sum.resistance);
    multiply(sum.amplifier != 1.0 ? title_of(hit.boost) : "No Vaporize or Melt", sum.amplifier);
    ImGui::Separator();
    fact("Total", Text(Fixed{sum.total, 1}), colour_of(hit.element));
    if (std::abs(hit.amount - sum.total) > 0.05) {
        fact("Health lost, after shields and overkill", Text(Fixed{hit.amount, 1}));
    }
}

bool still_happens(const Timeline& timeline, const Event& event) {
    const auto& hit = std::get<event::Damaged>(event.body);
    const auto is_same = [&hit](const Event& other) {
        const auto* again = std::get_if<event::Damaged>(&other.body);
        return again != nullptr && again->target == hit.target && again->source.owner == hit.source.owner &&
               again->element == hit.element && again->sum.total == hit.sum.total && again->amount == hit.amount;
    };
    bool found = false;
    if (event.tick <= timeline.length()) {
        timeline.replay(event.tick, event.tick, [&](const World&, std::span<const Event> events) {
            found = std::ranges::any_of(events, is_same);
            return false;
        });
    }
    return found;
}

}  // namespace

void explain_hit(HitPanel& hit_panel, PanelLayout& layout, const Event& event) {
    hit_panel = {.event = event};
    show_tab(layout, "hit");
}

void draw_hit(App& app) {
    HitPanel& hit_panel = app.panels.hit_panel;
    if (hit_panel.opening.value_or(app.fight.openings) != app.fight.openings) {
        hit_panel.event.reset();
    }
    hit_panel.opening = app.fight.openings;
    const std::uint32_t revision = app.fight.timeline.revision();
    if (std::exchange(hit_panel.revision, revision) != revision && hit_panel.event &&
        !still_happens(app.fight.timeline, *hit_panel.event)) {
        hit_panel.event.reset();
    }
    const auto* hit = hit_panel.event ? std::get_if<event::Damaged>(&hit_panel.event->body) : nullptr;
    if (hit == nullptr) {
        empty_note("No hit is chosen",
                   "Click a damage number in the view, or a hit in the Log, to see every term of its sum.");
        return;
    }
    const World& world = world_of(app.fight);
    Box box = take(font(Font::Display)->FontSize);
    name_widget("hit/total");
    box.cut_left(
        paint_text(box, Text(Number{hit->sum.total}), {.colour = colour_of(hit->element), .font = Font::Display}) +
        8_px);
    paint_text(box, Text(title_of(hit->element), " · ", described(describe_source, world, hit->source)));
    paragraph(Text(described(describe_entity, world, hit->source.owner), " → ",
                   described(describe_entity, world, hit->target)));
    ImGui::Spacing();
    draw_sum(*hit);
    if (hit->poise_lost > 0.0) {
        fact("Poise drained", Text(Number{hit->poise_lost, 1}), palette::poise);
    }
    heading("Its element");
    paragraph(described(describe_application, *hit),
              {.colour = hit->application == Application::Applied ? palette::text : palette::warning});
    if (hit->gate != Gate::Open) {
        paragraph("It dealt nothing: this reaction had just hurt this target.", {.colour = palette::warning});
    }
    ImGui::Spacing();
    if (button({.name = "hit/go",
                .label = Text("Go to ", Time{to_seconds(hit_panel.event->tick)}),
                .icon = Icon::StepBack})) {
        scrub_to(app.fight, hit_panel.event->tick);
    }
}

}  // namespace campwatch::web::panels
