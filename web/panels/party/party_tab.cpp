#include <algorithm>
#include <array>
#include <utility>

#include "core/drivers/rotation.hpp"
#include "core/party/moves.hpp"
#include "core/reports/describe.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/party/holdings.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/report/report.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

void draw_driver(Fight& fight) {
    constexpr auto titles = std::to_array<std::string_view>({"you", "script", "rotation", "pilot"});
    const World& world = world_of(fight);
    std::size_t chosen = std::to_underlying(world.drivers.driver);
    if (segments("driver", titles, chosen)) {
        const auto driver = static_cast<Driver>(chosen);
        if (driver == Driver::Rotation && rotation_text(world.drivers).empty()) {
            ask_for_rotation(fight);
        } else {
            submit(fight, command::SetDriver{driver});
        }
    }
    tip("Who plays the party. Moving or attacking takes over at any tick. The pilot plays any team sensibly, with only "
        "the moves that you have.");
    const Text doing = described(describe_driver, world.drivers, party_view(world));
    paint_text(take(ImGui::GetFontSize()), doing, small_print);
    tip(doing);
}

// A few lines round the one that is running.
void draw_rotation_lines(const Drivers& drivers) {
    constexpr int lines_shown = 6;
    const std::optional<TextPlace> place = rotation_place(drivers);
    const int running = place ? static_cast<int>(place->line) : 0;
    const int first = std::max(1, running - 2);
    Box box = take((lines_shown * 17_px) + 8_px);
    paint_box(box, palette::ink);
    box = box.inset(4_px, 4_px);
    std::string_view text = rotation_text(drivers);
    for (int line = 1; line < first + lines_shown && !text.empty(); ++line) {
        const std::string_view words = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(words.size() + 1, text.size()));
        if (line >= first) {
            Box row = box.cut_top(17_px);
            paint_box(row, faded(palette::accent, line == running ? 0.16F : 0.0F), 2_px);
            paint_text(row.cut_left(22_px), Text(line),
                       {.colour = shade::faint, .font = Font::Small, .align = Align::Right});
            paint_text(row.inset(6_px, 0.0F), words,
                       {.colour = line == running ? palette::text : palette::muted, .font = Font::Small});
        }
    }
}

void draw_dodging_policy(Fight& fight) {
    constexpr auto policies = std::to_array<std::string_view>({"never", "heavy_hits", "always"});
    auto chosen = static_cast<std::size_t>(rules_of(world_of(fight)).pilot.rotation_dodging);
    row_label("Dodges", 54_px);
    if (segments("party/dodging", policies, chosen)) {
        tune(fight, "pilot.rotation_dodging", static_cast<double>(chosen), TuneFrom::Now);
    }
    tip("What the rotation stops to dodge, with the pilot's reaction time. A heavy hit is one that would make the "
        "character reel or fall.");
}

void draw_plight(const PartyView& view) {
    const Party& party = view.party;
    const Poise& poise = active_member(party).poise;
    const PoiseRules rules = poise_rules_of(view, party.on_field);
    const auto seconds = [](Tick ticks) { return Text(Fixed{to_seconds(std::max(ticks, 0)), 1}, " s"); };
    meter("Poise",
          poise.broken ? Text("broken for ", seconds(rules.reset_time - poise.broken_ticks))
                       : Text(Number{poise.value}, " of ", Number{rules.length}),
          poise.value / rules.length, palette::poise);
    name_widget(poise.broken ? "party/poise/broken" : "party/poise/whole");
    tip("A hit that empties it, or finds it empty, staggers the character.");
    fact("Poise damage taken", Text(Percent{vulnerability_of(view, party.on_field)}));
    tip("What is left after shields and resistance to interruption. At 0% no hit staggers.");
    const Footing footing = footing_of(view);
    if (footing.word.empty()) {
        fact("Footing", "Steady", palette::muted);
    } else {
        const Text left = is_helpless(party) ? Text(" · ", seconds(party.plight.reeling.until - view.now)) : Text();
        fact("Footing", Text(footing.word, left), footing.colour);
        tip(footing.meaning);
    }
    for_each_ailment(party, [&](const Ailment& ailment, std::int32_t stacks) {
        fact(Text(view.catalog.labels[ailment.label], stacks > 1 ? Text(" ×", stacks) : Text()),
             seconds(ailment.until - view.now), palette::bad);
        if (ailment.drains > 0.0) {
            tip(Text("Every member loses ", Percent{ailment.drains * stacks, 1}, " of Max HP a second."));
        } else if (ailment.slows > 0.0) {
            tip(Text("The character moves ", Percent{ailment.slows}, " slower."));
        }
    });
}

// Under a title, if there are any.
void draw_holdings_of(const PartyView& view, std::uint32_t member, bool held_by_all, std::string_view title,
                      Colour colour) {
    bool titled = false;
    const auto draw_line = [&](const Holding& holding) {
        if (holding.held_by_all != held_by_all) {
            return;
        }
        if (!std::exchange(titled, true)) {
            paragraph(title, {.colour = colour, .font = Font::Strong});
        }
        if (holding.share) {
            meter(holding.name, holding.figure, *holding.share, colour);
        } else {
            fact(holding.name, holding.figure);
        }
        name_widget(Text("party/holding/", holding.name));
    };
    for_each_holding(view, member, std::cref(draw_line));
}

void draw_holdings(const PartyView& view) {
    for (const Shield& shield : view.party.shields) {
        fact(shield.label == no_label ? std::string_view("Crystallize shield") : view.catalog.labels[shield.label],
             Text(Number{shield.hp}, " HP  ", count_and_time(1, shield.until - view.now)), colour_of(shield.element));
    }
    for (const std::uint32_t index : deployed_team(view.party).members) {
        const Member& member = view.party.roster[index];
        draw_holdings_of(view, index, false, view.catalog.characters[member.build.character].name,
                         colour_of(member.element));
    }
    draw_holdings_of(view, view.party.on_field, true, "Everyone", palette::text);
}

}  // namespace

std::string_view effect_of(Resonance resonance) {
    constexpr auto effects = std::to_array<std::string_view>({
        "More ATK, and Cryo wears off members sooner.",
        "More Max HP, and Pyro wears off members sooner.",
        "Faster movement, cheaper stamina and shorter skill cooldowns.",
        "Electro reactions give a particle, and Hydro wears off members sooner.",
        "More Elemental Mastery, and more again after Dendro reactions.",
        "More CRIT Rate against frozen or Cryo-affected enemies, and Electro wears off members sooner.",
        "Stronger shields. While shielded, more damage, and hits lower Geo RES.",
        "More resistance to every kind of damage.",
    });
    static_assert(effects.size() == resonance_names.size());
    return effects[std::to_underlying(resonance)];
}

Footing footing_of(const PartyView& view) {
    // Beside `Stagger`.
    constexpr auto words = std::to_array<std::string_view>(
        {"", "", "Flinching", "Reeling", "Knocked down", "Launched", "Frozen", "Caged"});
    static_assert(words.size() == stagger_names.size());
    if (is_helpless(view.party)) {
        const Stagger stagger = view.party.plight.reeling.stagger;
        return {words[std::to_underlying(stagger)],
                stagger == Stagger::Frozen ? colour_of(Aura::Frozen) : palette::warning,
                "The character cannot act, move or switch."};
    }
    return is_invulnerable(view) ? Footing{"Invulnerable", palette::good, "Hits pass through this dash or burst."}
                                 : Footing{};
}

void draw_attributes(const Stats& stats, Element element) {
    fact("Max HP", Text(Number{total_hp(stats)}));
    fact("ATK", Text(Number{total_atk(stats)}));
    name_widget(Text("attributes/atk/", Number{total_atk(stats)}));
    fact("DEF", Text(Number{total_def(stats)}));
    fact("Elemental Mastery", Text(Number{stats[Stat::Mastery]}));
    fact("CRIT Rate", Text(Percent{stats[Stat::CritRate], 1}));
    fact("CRIT DMG", Text(Percent{stats[Stat::CritDamage], 1}));
    fact("Energy Recharge", Text(Percent{stats[Stat::EnergyRecharge], 1}));
    fact(Text(title_of(element), " DMG Bonus"), Text(Percent{stats[bonus_stat(element)], 1}));
}

void ask_for_rotation(Fight& fight) {
    const shell::TextPrompt prompt{.title = "Rotation",
                                   .hint =
                                       "In gcsim's spelling, such as \"bennett skill, burst; xiangling attack:3;\". "
                                       "The character walks into range by itself.",
                                   .text = std::string(rotation_text(world_of(fight).drivers)),
                                   .confirm = "Play it",
                                   .multiline = true};
    shell::ask_text(prompt, [&fight](std::string_view text) {
        return check_rotation(*scenario_of(fight).catalog, text).and_then([&] {
            return try_submit(fight, command::SetRotation{std::string(text)});
        });
    });
}

void draw_party(App& app) {
    draw_driver(app.fight);
    const World& world = world_of(app.fight);
    const bool has_rotation = !rotation_text(world.drivers).empty();
    if (has_rotation) {
        draw_rotation_lines(world.drivers);
        if (!world.scenario->catalog->compat.plain_pilot) {
            draw_dodging_policy(app.fight);
        }
    }
    if (const std::optional<Error> fault = rotation_fault(world.drivers)) {
        paragraph(Text(fault->place, ": ", fault->cause), {.colour = palette::bad, .font = Font::Small});
    } else if (const RotationWatch& watch = app.panels.history.rotation_watch;
               watch.tick == world.tick && watch.trouble != RotationTrouble::None) {
        caution("party/trouble", described(describe_rotation_trouble, watch, world));
    }
    const float width = share_of_room(2);
    if (button({.name = "party/rotation",
                .label = "Rotation…",
                .icon = Icon::Pencil,
                .tip = "Type or paste a rotation, and watch it played",
                .width = width})) {
        ask_for_rotation(app.fight);
    }
    ImGui::SameLine();
    if (button({.name = "party/setup",
                .label = "Party Setup",
                .icon = Icon::Person,
                .tip = "Teams, builds and gear (L)",
                .width = width})) {
        show_large_view(app.panels.layout, "party");
    }
    if (button({.name = "party/report",
                .label = report::view_title,
                .icon = Icon::Chart,
                .tip = report::view_purpose,
                .width = room()})) {
        show_large_view(app.panels.layout, report::view_name);
    }
    const std::vector<std::string>& left_out = world.scenario->not_modelled;
    if (!left_out.empty() && section("party/not_modelled", "Not modelled", false, "results are approximate")) {
        for (const std::string& phrase : left_out) {
            paragraph(phrase);
        }
    }
    const Member& member = active_member(*world.party);
    heading(world.scenario->catalog->characters[member.build.character].name,
            Text("level ", member.build.level, ", on the field"));
    fact("HP now", Text(Number{member.hp_share * max_hp_of(member)}));
    fact("Energy", Text(Number{member.energy, 1}, " of ", Number{member.burst_cost}));
    if (!world.scenario->catalog->compat.unflinching_party) {
        draw_plight(party_view(world));
    }
    if (section("party/holdings", "Meters, buffs and summons")) {
        draw_holdings(party_view(world));
    }
    if (section("party/attributes", "Attributes", true, "on the field")) {
        draw_attributes(member.stats, member.element);
    }
}

}  // namespace campwatch::web::panels
