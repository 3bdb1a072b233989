#include <algorithm>

#include "core/reports/describe.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/plot.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

void count_until(SummaryPanel& summary_panel, const EventLog& log, Tick now) {
    if (reset_if_stale(summary_panel.cursor, log) || now < summary_panel.counted_to) {
        summary_panel = {.cursor = {.generation = log.generation}};
    }
    summary_panel.counted_to = now;
    for (std::size_t& read = summary_panel.cursor.events_read; read < log.events.size() && log.events[read].tick <= now;
         ++read) {
        add_event(summary_panel.tally, log.events[read]);
    }
    for (std::size_t& read = summary_panel.censuses_read; read < log.censuses.size() && log.censuses[read].tick <= now;
         ++read) {
        add_census(summary_panel.uptimes, log.censuses[read]);
    }
}

void draw_headline(std::string_view what, std::string_view figure, float width) {
    Box box = take(font(Font::Title)->FontSize + font(Font::Small)->FontSize + 10_px, width);
    paint_box(box, palette::ink);
    box = box.inset(4_px, 5_px);
    paint_text(box.cut_top(font(Font::Title)->FontSize), figure, {.font = Font::Title, .align = Align::Centre});
    paint_text(box, what, {.colour = palette::muted, .font = Font::Small, .align = Align::Centre});
}

void draw_damage_share(const FightTally& tally, std::string_view what, double damage, Colour colour) {
    const double share = tally.dealt > 0.0 ? damage / tally.dealt : 0.0;
    meter(what, Text(Number{damage}, " · ", Percent{share}), share, colour);
}

void draw_damage(const World& world, const FightTally& tally) {
    heading("By character", tally.dealt > 0.0 ? "" : "no damage yet");
    for (std::uint32_t member = 0; member < tally.by_member.size(); ++member) {
        if (tally.by_member[member].damage > 0.0) {
            draw_damage_share(tally, described(describe_key, world, member_id(member)), tally.by_member[member].damage,
                              member_colour(world, member_id(member)));
        }
    }
    if (tally.by_others.damage > 0.0) {
        draw_damage_share(tally, "Strike tool and script", tally.by_others.damage, palette::muted);
    }
    heading("By reaction", "a boosted hit counts whole");
    for (std::size_t index = 0; index < reaction_names.size(); ++index) {
        const auto reaction = static_cast<Reaction>(index);
        if (tally.reactions[reaction] > 0 || tally.by_reaction[reaction] > 0.0) {
            draw_damage_share(tally,
                              reaction == Reaction::None ? Text("No reaction")
                                                         : Text(title_of(reaction), " ×", tally.reactions[reaction]),
                              tally.by_reaction[reaction], colour_of(reaction));
        }
    }
}

}  // namespace

void draw_summary(App& app) {
    SummaryPanel& summary_panel = app.panels.summary_panel;
    const World& world = world_of(app.fight);
    const EventLog& log = whole_log(app.panels.history);
    count_until(summary_panel, log, world.tick);
    const FightTally& tally = summary_panel.tally;
    const Uptimes& uptimes = summary_panel.uptimes;
    const Tick last = std::clamp(log.last, log.first, std::max(world.tick, log.first));
    const double seconds = to_seconds(std::min(last, fight_end(tally, world)) - log.first);
    const float width = share_of_room(3);
    draw_headline("dealt", Text(Number{tally.dealt}), width);
    ImGui::SameLine();
    const Text rate(Number{seconds > 0.0 ? tally.dealt / seconds : 0.0});
    draw_headline("a second", rate, width);
    name_widget(Text("summary/rate/", rate));
    tip(Text("Over ", Fixed{std::max(seconds, 0.0), 1}, " s. The time after the last enemy fell is not counted."));
    ImGui::SameLine();
    draw_headline("taken", Text(Number{tally.taken}), width);
    paragraph(
        Text("From ", Time{to_seconds(log.first), 1}, " to ", Time{to_seconds(last), 1}, ". Overkill is not counted."));
    if (!world.scenario->not_modelled.empty()) {
        paragraph("Approximate: some of this is guessed or not modelled. The Party tab says what.",
                  {.colour = palette::warning, .font = Font::Small});
    }
    if (std::ranges::any_of(world.overruns.values, [](std::optional<Tick> when) { return when.has_value(); })) {
        paragraph("This run reached a limit and dropped something. The Log says what.",
                  {.colour = palette::warning, .font = Font::Small});
    }
    draw_damage(world, tally);

    heading("Uptime", "of enemies' time in the fight");
    for (std::size_t index = 0; index < aura_names.size(); ++index) {
        const auto aura = static_cast<Aura>(index);
        if (const double share = uptime(uptimes, uptimes.with_aura[aura]); share > 0.0 && aura != Aura::Fuel) {
            meter(title_of(aura), Text(Percent{share}), share, colour_of(aura));
        }
    }
    meter("Staggered", Text(Percent{uptime(uptimes, uptimes.staggered)}), uptime(uptimes, uptimes.staggered),
          colour_of(EnemyState::Stagger));
    heading("Counts");
    fact("Staggers", Text(tally.staggers));
    fact("Poise breaks", Text(tally.poise_breaks));
    fact("Enemies' strikes landed", Text(tally.strikes_landed, " of ", tally.strikes));
    fact("Hits evaded", Text(tally.evasions));
    tip("Those that passed through the character in a dash or a burst.");
    fact("Party interrupted", Text(tally.interruptions));
    name_widget(Text("summary/interruptions/", tally.interruptions));
    fact("Actions lost to that", Text(tally.actions_lost));
    fact("Kills", Text(tally.kills));
    fact("Falls", Text(tally.falls));
}

}  // namespace campwatch::web::panels
