#include <algorithm>
#include <array>

#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

// In the order of `Resonance`.
constexpr std::array resonant_elements{Element::Pyro,   Element::Hydro, Element::Anemo, Element::Electro,
                                       Element::Dendro, Element::Cryo,  Element::Geo};

void add_resonance_lines(Stats& stats, Resonance resonance, const ResonanceRules& rules) {
    switch (resonance) {
        case Resonance::FerventFlames:
            stats[Stat::AtkPercent] += rules.atk;
            break;
        case Resonance::SoothingWater:
            stats[Stat::HpPercent] += rules.hp;
            break;
        case Resonance::ImpetuousWinds:
            stats[Stat::StaminaSaving] += rules.stamina_saving;
            stats[Stat::Speed] += rules.speed;
            break;
        case Resonance::SprawlingGreenery:
            stats[Stat::Mastery] += rules.mastery;
            break;
        case Resonance::EnduringRock:
            stats[Stat::ShieldStrength] += rules.shield_strength;
            break;
        case Resonance::ProtectiveCanopy:
            for (std::size_t element = 0; element < element_names.size(); ++element) {
                stats[resistance_stat(static_cast<Element>(element))] += rules.resistance;
            }
            break;
        case Resonance::HighVoltage:
        case Resonance::ShatteringIce:
            break;
    }
}

void equip(Member& member, const Catalog& catalog) {
    const auto add = [&member](std::optional<std::uint32_t> kit) {
        if (kit) {
            member.kits.push_back(static_cast<std::uint16_t>(*kit));
        }
    };
    member.kits.clear();
    add(catalog.characters[member.build.character].kit);
    add(catalog.weapons[member.build.weapon.weapon].kit);
    for (const WornSet& worn : member.build.sets) {
        add(worn.pieces >= 2 ? catalog.artifact_sets[worn.set].two_piece : std::nullopt);
        add(worn.pieces >= 4 ? catalog.artifact_sets[worn.set].four_piece : std::nullopt);
    }
}

std::uint32_t cues_of(const Member& member, const Tuned& tuned) {
    std::uint32_t cues = 0;
    for (const std::uint16_t kit : member.kits) {
        for (const TriggerRule& trigger : tuned.kits[kit]->triggers) {
            cues |= 1U << std::to_underlying(trigger.cue);
        }
    }
    return cues;
}

// A kit's formulas here read the owner's stats as they are without any kit.
void add_kit_lines(const PartyView& view, std::uint32_t owner, std::vector<StatFormula> Kit::* lines, Stats& stats) {
    for (const std::uint16_t kit : view.party.roster[owner].kits) {
        for (const StatFormula& line : *view.tuned.kits[kit].*lines) {
            stats[line.stat] += evaluate(view, line.amount, {.owner = owner, .kit = kit});
        }
    }
}

void sum_statuses(Party& party, std::uint32_t index, bool deployed) {
    Member& member = party.roster[index];
    member.stats = member.resting;
    for (const Status& status : party.statuses) {
        if (status.holder ? status.holder.index == index : deployed) {
            for (const StatLine& line : status.lines) {
                member.stats[line.stat] += line.amount * status.stacks;
            }
        }
    }
}

}  // namespace

Resonances resonances_of(const SmallList<Element, team_size>& elements) {
    Resonances resonances;
    if (!elements.full()) {
        return resonances;
    }
    for (std::size_t index = 0; index < resonant_elements.size(); ++index) {
        if (std::ranges::count(elements, resonant_elements[index]) >= 2) {
            resonances.push_back(static_cast<Resonance>(index));
        }
    }
    if (resonances.empty() && std::ranges::count(elements, Element::Physical) == 0) {
        resonances.push_back(Resonance::ProtectiveCanopy);
    }
    return resonances;
}

void rebuild_attributes(const Context& context, Party& party) {
    const Catalog& catalog = *context.scenario.catalog;
    const PartyView view{party, context.tuned, catalog, context.now};
    party.cues = 0;
    for (Member& member : party.roster) {
        equip(member, catalog);
        party.cues |= cues_of(member, context.tuned);
        member.element = catalog.characters[member.build.character].element;
        member.burst_cost = context.tuned.kits[member.kits[0]]->burst_cost;
        member.energy = std::min(member.energy, member.burst_cost);
        member.stats = member.resting = stats_of(catalog, member.build);
    }
    const auto& team = deployed_team(party).members;
    SmallList<Element, team_size> elements;
    Stats shared;
    for (const std::uint32_t member : team) {
        elements.push_back(party.roster[member].element);
        if (!is_down(party.roster[member])) {
            add_kit_lines(view, member, &Kit::team_stats, shared);
        }
    }
    party.resonances = resonances_of(elements);
    party.aura_decay = member_decay(party, context.rules);
    for (const Resonance resonance : party.resonances) {
        add_resonance_lines(shared, resonance, context.rules.resonance);
    }
    for (std::uint32_t member = 0; member < party.roster.size(); ++member) {
        Stats& resting = party.roster[member].resting;
        const bool deployed = std::ranges::count(team, member) > 0;
        add_kit_lines(view, member, &Kit::stats, resting);
        for (std::size_t stat = 0; deployed && stat < stat_names.size(); ++stat) {
            resting.values[stat] += shared.values[stat];
        }
        sum_statuses(party, member, deployed);
    }
}

void refresh_stats(Party& party, EntityId holder) {
    const auto& team = deployed_team(party).members;
    if (holder) {
        sum_statuses(party, holder.index, std::ranges::count(team, holder.index) > 0);
        return;
    }
    for (const std::uint32_t member : team) {
        sum_statuses(party, member, true);
    }
}

}  // namespace campwatch
