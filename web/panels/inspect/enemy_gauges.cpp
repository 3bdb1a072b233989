#include <algorithm>
#include <cmath>

#include "core/reports/describe.hpp"
#include "web/panels/inspect/parts.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

struct Gauge {
    std::string_view name;
    std::string_view figure;
    std::string_view note;
    double share = 0.0;
    Colour colour = palette::text;
    Colour note_colour = palette::muted;
    std::optional<Aura> icon;
};

struct GaugeBoxes {
    Box bar;
    Box plot;
};

// A name, a figure, a bar and a note on the left, and room for a plot on the right.
GaugeBoxes draw_gauge(const Gauge& gauge) {
    const float small = font(Font::Small)->FontSize;
    Box box = take(ImGui::GetFontSize() + small + 9_px);
    name_widget(Text("gauge/", gauge.name));
    const Box plot = box.cut_right(std::round(box.width() * 0.38F)).inset(0.0F, 1_px);
    box.cut_right(10_px);
    Box top = box.cut_top(ImGui::GetFontSize());
    if (gauge.icon) {
        paint_element(top.cut_left(14_px).centre(), *gauge.icon, 13_px, gauge.colour);
        top.cut_left(3_px);
    }
    top.cut_left(paint_text(top, gauge.name, {.colour = gauge.colour, .font = Font::Strong}) + 6_px);
    paint_text(top, gauge.figure, {.align = Align::Right});
    paint_text(box.cut_bottom(small), gauge.note, {.colour = gauge.note_colour, .font = Font::Small});
    const Box bar = box.inset(0.0F, 1_px);
    paint_bar(bar, gauge.share, gauge.colour);
    return {.bar = bar, .plot = plot};
}

void paint_recent(const Inspected& enemy, Box box, Colour colour, const auto& height_of) {
    paint_box(box, palette::ink);
    const Trace* trace = enemy.trace;
    if (trace == nullptr) {
        return;
    }
    // Points stand on fixed ticks, so that a spike keeps its shape as it slides left.
    constexpr Tick stride = 6;
    constexpr std::size_t points = (plot_ticks / stride) + 1;
    const Tick now = enemy.world.tick;
    std::array<float, points> heights{};
    for (std::size_t point = 0; point < points; ++point) {
        const Tick tick = (((now + stride - 1) / stride) - static_cast<Tick>(points - 1 - point)) * stride;
        const EnemySample* sample = sample_at(*trace, std::min(tick, now));
        heights[point] = sample == nullptr ? -1.0F : height_of(*sample);
    }
    paint_curve(box.inset(3_px, 3_px), heights, colour);
}

Text energy_text(const EnergyThreshold& threshold) {
    Text words;
    if (threshold.particles > 0) {
        words.add(threshold.particles, threshold.particles == 1 ? " particle" : " particles");
    }
    if (threshold.orbs > 0) {
        words.add(words.empty() ? "" : " and ", threshold.orbs, threshold.orbs == 1 ? " orb" : " orbs");
    }
    return threshold.hp_share > 0.0 ? words.add(" at ", Percent{threshold.hp_share}) : words.add(" on death");
}

void draw_health(const Inspected& enemy) {
    const Vitals& vitals = enemy.vitals;
    const std::vector<EnergyThreshold>& thresholds = enemy.kind.energy;
    Text note(thresholds.empty() ? "Drops no energy" : "All its energy is paid");
    if (enemy.mind.state == EnemyState::Return && enemy.mind.behaviour == Behaviour::Camp) {
        note = Text("Immune, and heals at home");
    } else if (vitals.thresholds_paid < thresholds.size()) {
        note = Text("Next: ", energy_text(thresholds[vitals.thresholds_paid]));
    }
    const GaugeBoxes boxes =
        draw_gauge({.name = "Health",
                    .figure = Text(Number{std::ceil(vitals.hp)}, " / ", Number{std::ceil(vitals.max_hp)}),
                    .note = note,
                    .share = vitals.hp / vitals.max_hp,
                    .colour = palette::health});
    for (std::size_t index = 0; index < thresholds.size(); ++index) {
        const ImVec2 at(std::max(boxes.bar.x_at(thresholds[index].hp_share), boxes.bar.min.x + 4_px),
                        boxes.bar.centre().y);
        paint_icon(at, Icon::Diamond, palette::ink, 1.15F);
        paint_icon(at, Icon::Diamond, index < vitals.thresholds_paid ? shade::filled : palette::text, 0.8F);
    }
    paint_recent(enemy, boxes.plot, palette::health, [](const EnemySample& sample) { return sample.health; });
    if (begin_tip()) {
        paragraph(Text(Fixed{vitals.hp, 2}, " of ", Fixed{vitals.max_hp, 2},
                       " HP. The plot is the last 10 s. Each diamond drops energy once in a life:"),
                  {});
        for (std::size_t index = 0; index < thresholds.size(); ++index) {
            paragraph(Text(energy_text(thresholds[index]), index < vitals.thresholds_paid ? " (paid)" : ""));
        }
        end_tip();
    }
}

void draw_poise(const Inspected& enemy) {
    const Poise& poise = enemy.world.enemies.poises[enemy.row];
    const PoiseRules& rules = enemy.rules.poise;
    const Text note =
        poise.broken ? Text("Broken: full again in ", Fixed{to_seconds(rules.reset_time - poise.broken_ticks), 2}, " s")
                     : Text("Refills ", Number{rules.refill, 2}, "/s · takes ", Number{rules.endurance, 2}, "×");
    const GaugeBoxes boxes = draw_gauge({.name = "Poise",
                                         .figure = Text(Fixed{poise.value, 1}, " / ", Number{rules.length, 1}),
                                         .note = note,
                                         .share = poise.value / rules.length,
                                         .colour = palette::poise,
                                         .note_colour = poise.broken ? palette::warning : palette::muted});
    if (poise.broken) {
        paint_bar(boxes.bar, static_cast<double>(poise.broken_ticks) / std::max(rules.reset_time, 1),
                  faded(palette::warning, 0.55F));
    }
    paint_recent(enemy, boxes.plot, palette::poise, [](const EnemySample& sample) { return sample.poise; });
    tip(Text("A hit drains its poise damage times ", Number{rules.endurance, 2},
             ". At 0 the bar breaks, and every hit staggers for the next ", Number{to_seconds(rules.reset_time), 2},
             " s. The plot is the last 10 s."));
}

std::string_view shield_note(const ShieldRule& rule) {
    return rule.arc < 360.0    ? "Blocks hits from the front"
           : rule.stops_damage ? "Health is safe until it breaks"
                               : "Lets damage through";
}

// The one that is up, or else the last that was.
void draw_shield(const Inspected& enemy) {
    const ShieldRule& rule = enemy.rules.move_set.shields[enemy.vitals.shield_rule];
    const ElementalShield& shield = rule.costs;
    const double share = enemy.vitals.shield / shield.gauge;
    const GaugeBoxes boxes =
        draw_gauge({.name = rule.label != no_label ? Text(enemy.world.scenario->catalog->labels[rule.label])
                                                   : Text(title_of(shield.element), " shield"),
                    .figure = Text(Fixed{enemy.vitals.shield, 1}, " / ", Number{shield.gauge, 1}, " U"),
                    .note = share > 0.0 ? shield_note(rule) : "Down",
                    .share = share,
                    .colour = colour_of(shield.element)});
    std::optional<Element> best;
    Text needs;
    for (std::size_t index = 0; index < element_names.size(); ++index) {
        const auto element = static_cast<Element>(index);
        if (const double needed = shield.gauge_needed[element]; needed > 0.0) {
            best = !best || needed < shield.gauge_needed[*best] ? element : *best;
            needs.add("\n", title_of(element), ": ", Number{needed * share, 1}, " U of ", Number{needed, 1}, " U");
        }
    }
    if (shield.blunt_hits_needed > 0.0) {
        needs.add("\nBlunt hits: ", Number{shield.blunt_hits_needed * share, 1}, " of ",
                  Number{shield.blunt_hits_needed, 1});
    }
    if (rule.blunt_wear > 0.0) {
        needs.add("\nBlunt poise damage: ", Number{enemy.vitals.shield / rule.blunt_wear});
    }
    if (rule.damage_wear > 0.0) {
        needs.add("\nDamage: ", Number{enemy.vitals.max_hp * share / rule.damage_wear});
    }
    if (best && share > 0.0) {
        paint_text(boxes.plot, Text("Needs ", Number{shield.gauge_needed[*best] * share, 1}, " U ", title_of(*best)),
                   {.colour = colour_of(*best), .font = Font::Small, .align = Align::Centre});
    }
    tip(Text("What it would still take to break it:", needs));
}

Text aura_note(const Inspected& enemy, const ElementalState* auras, Aura aura) {
    const std::optional<InnateAura>& innate = enemy.kind.innate_aura;
    const bool is_innate = innate && innate->aura == aura;
    if (auras == nullptr || !has_aura(*auras, aura)) {
        if (is_innate && innate->regrows_after && enemy.vitals.innate_lost_at != never) {
            const Tick wait = enemy.vitals.innate_lost_at + *innate->regrows_after - enemy.world.tick;
            return Text("Innate: back in ", Fixed{to_seconds(std::max(wait, 0)), 1}, " s");
        }
        return Text("Gone");
    }
    const DecayTraits traits{.freeze_resistance = enemy.rules.freeze_resistance};
    const Tick left = ticks_left(*auras, aura, rules_of(enemy.world), traits);
    if (left == never) {
        return Text(is_innate ? "Innate: does not decay" : "Does not decay");
    }
    return Text("−", Fixed{decay_per_second(*auras, aura, rules_of(enemy.world), traits), 3}, " U/s · ",
                Fixed{to_seconds(left), 1}, " s left");
}

PerAura<float> recent_peaks(const Inspected& enemy) {
    PerAura<float> peaks;
    const Trace* trace = enemy.trace;
    for (Tick tick = enemy.world.tick - plot_ticks; trace != nullptr && tick <= enemy.world.tick; ++tick) {
        if (const EnemySample* sample = sample_at(*trace, tick)) {
            for (std::size_t aura = 0; aura < aura_names.size(); ++aura) {
                peaks.values[aura] = std::max(peaks.values[aura], sample->gauge.values[aura]);
            }
        }
    }
    return peaks;
}

void draw_aura(const Inspected& enemy, Aura aura, double gauge, float peak) {
    const float top = std::ceil(std::max(peak, static_cast<float>(gauge)));
    const GaugeBoxes boxes = draw_gauge({.name = title_of(aura),
                                         .figure = Text(Fixed{gauge, 2}, " U"),
                                         .note = aura_note(enemy, find_auras(enemy.world.enemies, enemy.row), aura),
                                         .share = gauge / top,
                                         .colour = gauge > 0.0 ? colour_of(aura) : shade::faint,
                                         .icon = aura});
    paint_recent(enemy, boxes.plot, colour_of(aura),
                 [aura, top](const EnemySample& sample) { return sample.gauge[aura] / top; });
    tip(Text("Gauge units on the enemy, on a scale of ", Number{top}, " U. The plot is the last 10 s."));
}

void draw_auras(const Inspected& enemy) {
    const PerAura<float> peaks = recent_peaks(enemy);
    bool any = false;
    // Those that are gone come last, so that they never push a present one out of a short panel.
    for (const bool present : {true, false}) {
        for (std::size_t index = 0; index < aura_names.size(); ++index) {
            const auto aura = static_cast<Aura>(index);
            const double gauge = aura_on(enemy.world.enemies, enemy.row, aura);
            if (present ? gauge > 0.0 : gauge <= 0.0 && peaks[aura] > 0.0F) {
                any = true;
                draw_aura(enemy, aura, gauge, peaks[aura]);
            }
        }
    }
    if (!any) {
        const GaugeBoxes boxes = draw_gauge(
            {.name = "Aura", .figure = "none", .note = "Strike it with an element (G)", .colour = shade::faint});
        paint_box(boxes.plot, palette::ink);
    }
}

void draw_counter(const World& world, const IcdCounter& counter) {
    constexpr int most_pips = 8;
    Box box = take(ImGui::GetFontSize());
    paint_text(box.cut_right(40_px), Text(Fixed{to_seconds(counter.closes_at - world.tick), 1}, " s"), small_figure);
    // One pip for each hit so far, and a hollow one for the next. Those that apply their element are lit.
    const int next = counter.hits + 1;
    for (int place = next; place >= std::max(1, next - most_pips + 1); --place) {
        const Colour colour = icd_applies(place, counter.every, rules_of(world)) ? palette::accent : shade::faint;
        const ImVec2 at = box.cut_right(11_px).centre();
        paint_icon(at, Icon::Dot, colour);
        paint_icon(at, place == next ? Icon::Dot : Icon::None, palette::panel, 0.65F);
    }
    const Text who =
        counter.tag == burning_icd_tag ? Text("Burning") : described(describe_key, world, counter.attacker);
    paint_text(box, Text(who, ": ", counter.hits, counter.hits == 1 ? " hit" : " hits"));
    tip(Text(counter.every == 0 ? Text("Only the first hit") : Text("One hit in ", counter.every),
             " applies its element until this window closes. The next hit ",
             icd_applies(next, counter.every, rules_of(world)) ? "will." : "will not."));
}

Text debuff_effect(const Debuff& debuff) {
    const Text change(debuff.amount < 0.0 ? " +" : " −", Percent{std::abs(debuff.amount)});
    switch (debuff.weakness) {
        case Weakness::None:
            return Text("×", debuff.stacks);
        case Weakness::Resistance:
            return Text(title_of(debuff.element), " RES", change);
        case Weakness::Defence:
            return Text("DEF", change);
        case Weakness::Attack:
            return Text("ATK", change);
    }
    std::unreachable();
}

}  // namespace

void draw_gauges(const Inspected& enemy) {
    draw_health(enemy);
    if (!enemy.rules.move_set.shields.empty()) {
        draw_shield(enemy);
    }
    if (enemy.mind.behaviour == Behaviour::Camp) {
        draw_poise(enemy);
    }
    draw_auras(enemy);
}

void draw_cooldowns_and_statuses(const Inspected& enemy) {
    const World& world = enemy.world;
    const float start = ImGui::GetCursorPosY();
    if (const Afflictions* marks = find_afflictions(world.enemies, enemy.row)) {
        for (const IcdCounter& counter : marks->memory.cooldowns) {
            if (counter.closes_at > world.tick) {
                draw_counter(world, counter);
            }
        }
        for (const LimitCounter& counter : marks->memory.limits) {
            if (counter.closes_at > world.tick) {
                fact(Text(title_of(counter.reaction), " by ", described(describe_key, world, counter.attacker)),
                     Text("×", counter.hits, " · ", Fixed{to_seconds(counter.closes_at - world.tick), 1}, " s"));
                tip("A reaction's damage lands only so often from one attacker.");
            }
        }
        for (const Debuff& debuff : marks->debuffs) {
            if (debuff.until > world.tick) {
                fact(world.scenario->catalog->labels[debuff.label],
                     debuff.until == never
                         ? debuff_effect(debuff)
                         : Text(debuff_effect(debuff), " · ", Fixed{to_seconds(debuff.until - world.tick), 1}, " s"));
            }
        }
    }
    if (ImGui::GetCursorPosY() == start) {
        fact("No window is open.", "");
    }
}

}  // namespace campwatch::web::panels
