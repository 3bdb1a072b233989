#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/party/moves.hpp"
#include "core/reports/party_report.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/party/holdings.hpp"
#include "web/panels/party/party.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

constexpr Colour hud_backing = faded(palette::ink, 0.88F);

Text wait_text(Tick wait) { return Text(Fixed{to_seconds(wait), wait < 10 * ticks_per_second ? 1 : 0}); }

void paint_talent(Box box, std::string_view key, double share, bool ready, Tick wait, Colour colour) {
    const float radius = 11_px;
    if (ready) {
        ImGui::GetWindowDrawList()->AddCircleFilled(box.centre(), radius + 1_px, colour);
    } else {
        paint_ring(box.centre(), radius, share, colour, 2_px);
    }
    paint_text(box, wait > 0 && !ready ? wait_text(wait) : Text(key),
               {.colour = ready ? palette::ink : palette::muted,
                .font = ready ? Font::Strong : Font::Small,
                .align = Align::Centre});
}

double energy_share(const Member& member) { return member.burst_cost > 0.0 ? member.energy / member.burst_cost : 1.0; }

// A recast is at hand while the skill itself cools down.
bool has_recast(const PartyView& view, std::uint32_t index) {
    return index == view.party.on_field &&
           std::ranges::any_of(kit_of(view, index).actions, [&](const ActionRule& action) {
               return action.free && action.type == ActionType::Skill &&
                      talent_readiness(view, index, action.type, action.hold);
           });
}

void paint_talents(const PartyView& view, std::uint32_t index, Box& box) {
    const Member& member = view.party.roster[index];
    const Colour colour = colour_of(member.element);
    const Charges burst = charges_of(view, index, ActionType::Burst);
    const Charges skill = charges_of(view, index, ActionType::Skill);
    paint_talent(box.cut_right(27_px), "Q", energy_share(member),
                 static_cast<bool>(talent_readiness(view, index, ActionType::Burst)), burst.wait, colour);
    paint_talent(box.cut_right(27_px), skill.ready > 1 ? Text("E", skill.ready) : Text("E"),
                 1.0 - (static_cast<double>(skill.wait) / skill.length), skill.ready > 0 || has_recast(view, index),
                 skill.wait, colour);
}

// The same in words, on a card too small for the rings.
void paint_talents_in_words(const PartyView& view, std::uint32_t index, Box line) {
    const Member& member = view.party.roster[index];
    const auto paint = [&](std::string_view key, bool ready, const Text& wait, Align align) {
        paint_text(line, ready ? Text(key) : Text(key, " ", wait),
                   {.colour = ready ? colour_of(member.element) : palette::muted, .font = Font::Small, .align = align});
    };
    const Charges skill = charges_of(view, index, ActionType::Skill);
    const Charges burst = charges_of(view, index, ActionType::Burst);
    paint("E", skill.ready > 0 || has_recast(view, index), wait_text(skill.wait), Align::Left);
    paint("Q", static_cast<bool>(talent_readiness(view, index, ActionType::Burst)),
          burst.wait > 0 ? wait_text(burst.wait) : Text(Percent{energy_share(member)}), Align::Right);
}

void paint_member_health(const PartyView& view, std::uint32_t index, Box bar) {
    const Member& member = view.party.roster[index];
    paint_bar(bar, member.hp_share, member.hp_share < 0.3 ? palette::bad : palette::party_health);
    if (index == view.party.on_field && !view.party.shields.empty()) {
        const Shield& best = *std::ranges::max_element(view.party.shields, {}, &Shield::hp);
        paint_box({bar.min - ImVec2(0.0F, 3_px), {bar.x_at(best.hp / best.max_hp), bar.min.y - 1_px}},
                  colour_of(best.element), 0.0F);
    }
}

void explain_member(const PartyView& view, std::uint32_t index) {
    if (!begin_tip()) {
        return;
    }
    const Member& member = view.party.roster[index];
    paragraph(Text(view.catalog.characters[member.build.character].name, ", level ", member.build.level),
              {.font = Font::Strong});
    paragraph(Text(Number{member.hp_share * max_hp_of(member)}, " of ", Number{max_hp_of(member)}, " HP · ",
                   Number{member.energy, 1}, " of ", Number{member.burst_cost}, " energy"),
              {});
    paragraph("E is the skill and Q the burst, whose ring fills with energy. Click to switch.");
    end_tip();
}

void draw_member_card(Fight& fight, const PartyView& view, std::uint8_t slot, Box box, bool compact) {
    const std::uint32_t index = deployed_team(view.party).members[slot];
    const Member& member = view.party.roster[index];
    const bool active = index == view.party.on_field;
    ImGui::SetCursorScreenPos(box.min);
    const Pressed press = pressable(Text("hud/", slot + 1), box.height(), box.width());
    paint_box(box, press.hovered ? faded(palette::raised, 0.92F) : hud_backing, 6_px);
    if (active) {
        paint_outline(box, colour_of(member.element), 6_px);
    }
    box = box.inset(compact ? 6_px : 4_px, 4_px);
    if (compact) {
        paint_bar(box.cut_bottom(2_px), energy_share(member), colour_of(member.element));
        paint_talents_in_words(view, index, box.cut_bottom(14_px));
    } else {
        paint_text(box.cut_left(16_px), Text(slot + 1),
                   {.colour = shade::faint, .font = Font::Small, .align = Align::Centre});
        paint_talents(view, index, box);
        box.cut_right(4_px);
    }
    name_widget(Text("hud/", slot + 1, compact ? "/words" : "/rings"));
    box.cut_bottom(1_px);
    paint_member_health(view, index, box.cut_bottom(4_px));
    for (std::size_t aura = 0; aura < aura_names.size(); ++aura) {
        if (member.auras.gauge.values[aura] > 0.0) {
            paint_element(box.cut_right(13_px).centre(), static_cast<Aura>(aura));
        }
    }
    paint_text(box, Text(view.catalog.characters[member.build.character].name, is_down(member) ? " (down)" : ""),
               {.colour = is_down(member) ? shade::faint : palette::text,
                .font = compact  ? Font::Small
                        : active ? Font::Strong
                                 : Font::Body});
    explain_member(view, index);
    if (press.clicked && !active) {
        submit(fight, command::Switch{.slot = slot});
    }
}

void paint_gauge(Box line, std::string_view what, double share, Colour colour) {
    paint_text(line.cut_left(48_px), what, small_print);
    const Box bar = line.inset(0.0F, 6_px);
    paint_box(bar, shade::filled, 2_px);
    paint_box({bar.min, {bar.x_at(std::clamp(share, 0.0, 1.0)), bar.max.y}}, colour, 2_px);
}

bool has_poise(const PartyView& view) { return !view.catalog.compat.unflinching_party; }

// Stamina, who is playing, poise, and the resonances.
void draw_party_footer(const World& world, Box box) {
    const Party& party = *world.party;
    paint_box(box, hud_backing, 6_px);
    box = box.inset(8_px, 3_px);
    Box line = box.cut_top(15_px);
    paint_text(line.cut_right(52_px),
               world.drivers.driver == Driver::Person ? Text("You") : Text(Title{name_of(world.drivers.driver)}),
               small_figure);
    paint_gauge(line, "Stamina", party.stamina / rules_of(world).party.stamina, palette::stamina);
    if (const PartyView view = party_view(world); has_poise(view)) {
        const Poise& poise = active_member(party).poise;
        const bool firm = vulnerability_of(view, party.on_field) <= 0.0;
        line = box.cut_top(15_px);
        if (const Box aside = line.cut_right(52_px); poise.broken || firm) {
            paint_text(aside, firm ? "Firm" : "Broken",
                       {.colour = firm ? palette::good : palette::warning, .font = Font::Small, .align = Align::Right});
        }
        paint_gauge(line, "Poise", poise.value / poise_rules_of(view, party.on_field).length, palette::poise);
    }
    for (const Resonance resonance : party.resonances) {
        ImGui::SetCursorScreenPos(box.cut_top(15_px).min);
        paint_text(take(15_px), name_of(resonance), {.colour = palette::accent, .font = Font::Small});
        tip(effect_of(resonance));
    }
}

// The character's footing and ailments, stacked upward from the top right corner of the cards.
// Returns the height that they take.
float draw_plight_tags(const PartyView& view, ImVec2 corner) {
    constexpr std::size_t most_tags = 4;
    struct Tag {
        Text words;
        Colour colour = palette::text;
    };
    std::array<Tag, most_tags> tags;
    std::size_t count = 0;
    if (const Footing footing = footing_of(view); !footing.word.empty()) {
        tags[count++] = {Text(footing.word), footing.colour};
    }
    for_each_ailment(view.party, [&](const Ailment& ailment, std::int32_t stacks) {
        if (count < most_tags) {
            tags[count++] = {Text(view.catalog.labels[ailment.label], stacks > 1 ? Text(" ×", stacks) : Text(), " · ",
                                  wait_text(ailment.until - view.now), " s"),
                             palette::bad};
        }
    });
    if (count == 0) {
        return 0.0F;
    }
    Box box{corner - ImVec2(178_px, 23_px * static_cast<float>(count)), corner};
    begin_pane("plight", box, 0, ImGuiWindowFlags_NoInputs);
    for (const Tag& tag : std::span(tags).first(count)) {
        box.cut_bottom(3_px);
        const Box pill =
            box.cut_bottom(20_px).cut_right(std::min(width_of(tag.words, Font::Small) + 20_px, box.width()));
        paint_box(pill, hud_backing, 10_px);
        paint_text(pill, tag.words, {.colour = tag.colour, .font = Font::Small, .align = Align::Centre});
        name_widget("hud/plight", pill);
    }
    ImGui::End();
    return 23_px * static_cast<float>(count);
}

void paint_holding(Box pill, const Holding& holding, Colour colour) {
    paint_box(pill, hud_backing, 5_px);
    name_widget(Text("hud/holding/", holding.name), pill);
    pill = pill.inset(7_px, 1_px);
    if (holding.share) {
        paint_bar(pill.cut_bottom(3_px), *holding.share, colour);
    }
    pill.cut_right(paint_text(pill, holding.figure, {.font = Font::Small, .align = Align::Right}) + 6_px);
    paint_text(pill, holding.name, {.colour = mixed(colour, palette::white, 0.3F), .font = Font::Small});
}

// What the character's own kit has going, and the meters that the others have begun to fill, upward from the bottom.
void draw_holding_tags(const PartyView& view, Box box) {
    struct Tag {
        Holding holding;
        Colour colour = 0;
    };
    constexpr std::size_t most_tags = 8;
    const float step = 22_px;
    const std::size_t room = std::min(most_tags, static_cast<std::size_t>(std::max(box.height() / step, 0.0F)));
    SmallList<Tag, most_tags> tags;
    std::size_t count = 0;
    const Party& party = view.party;
    const auto& team = deployed_team(party).members;
    for (std::size_t ahead = 0; ahead < team.size(); ++ahead) {
        const std::uint32_t member = team[(party.slot + ahead) % team.size()];
        const auto sift = [&](const Holding& holding) {
            const bool shown = ahead == 0 ? holding.sort != Holding::Sort::Given : holding.sort == Holding::Sort::Meter;
            if (shown && ++count <= room) {
                tags.push_back({holding, colour_of(party.roster[member].element)});
            }
        };
        for_each_holding(view, member, std::cref(sift));
    }
    if (tags.empty()) {
        return;
    }
    if (count > room) {
        tags[room - 1] = {{.name = "More in the Party tab", .figure = Text("+", count - room + 1)}, palette::muted};
    }
    begin_pane("holdings", box, 0, ImGuiWindowFlags_NoInputs);
    for (const Tag& tag : tags) {
        paint_holding(box.cut_bottom(step).cut_top(20_px), tag.holding, tag.colour);
    }
    ImGui::End();
}

// Pressing early, or for the member who is already there, is too common to remark on.
Text refusal_text(const event::ActionRefused& refused) {
    const bool common = refused.why.refusal == Refusal::Busy || refused.why.refusal == Refusal::Unchanged;
    return common ? Text() : described(describe_refusal, refused.action, refused.why);
}

void draw_refusal(const Fight& fight, Box view) {
    constexpr Tick shown_for = 90;
    const Tick now = world_of(fight).tick;
    for (auto event = fight.recent.rbegin(); event != fight.recent.rend() && event->tick > now - shown_for; ++event) {
        const auto* refused = std::get_if<event::ActionRefused>(std::get_if<PartyEvent>(&event->body));
        if (const Text words = refused == nullptr ? Text() : refusal_text(*refused); !words.empty()) {
            const ImVec2 half((width_of(words) * 0.5F) + 14_px, 14_px);
            const ImVec2 centre(view.centre().x, view.min.y + (view.height() * 0.3F));
            const Box box{centre - half, centre + half};
            begin_pane("refusal", box, 0, ImGuiWindowFlags_NoInputs);
            paint_box(box, hud_backing, 14_px);
            paint_text(box, words, {.colour = palette::warning, .align = Align::Centre});
            name_widget("hud/refusal", box);
            ImGui::End();
            return;
        }
    }
}

}  // namespace

void draw_hud(Fight& fight, Box view) {
    const World& world = world_of(fight);
    if (!world.party) {
        return;
    }
    const PartyView party = party_view(world);
    const auto count = static_cast<std::uint8_t>(deployed_team(party.party).members.size());
    const bool compact = view.width() < 440_px || view.height() < 340_px;
    const float card = compact ? 46_px : 34_px;
    const float gap = 3_px;
    const float footer =
        21_px + (15_px * static_cast<float>(party.party.resonances.size() + (has_poise(party) ? 1 : 0)));
    const float narrow_card = std::min(std::floor((view.width() - 16_px) / team_size) - gap, 92_px);
    Box box = compact ? view.inset(8_px, 6_px).cut_bottom(card).cut_right((narrow_card + gap) * count)
                      : view.inset(10_px, 10_px).cut_right(178_px).cut_bottom(((card + gap) * count) + footer);
    Box above{{box.max.x - 178_px, view.min.y + 48_px}, {box.max.x, box.min.y}};
    above.cut_bottom(draw_plight_tags(party, above.max));
    draw_holding_tags(party, above.cut_bottom(std::min(above.height(), compact ? 68_px : 178_px)));
    begin_pane("hud", box, 0);
    for (std::uint8_t slot = 0; slot < count; ++slot) {
        draw_member_card(fight, party, slot, compact ? box.cut_left(narrow_card) : box.cut_top(card), compact);
        compact ? box.cut_left(gap) : box.cut_top(gap);
    }
    if (!compact) {
        draw_party_footer(world, box);
    }
    ImGui::End();
    draw_refusal(fight, view);
}

}  // namespace campwatch::web::panels
