#include <array>

#include "core/elements/reaction_hits.hpp"
#include "core/elements/reactions.hpp"
#include "core/party/mechanics.hpp"

// The auras that members carry.
namespace campwatch {
namespace {

struct Ward {
    Resonance resonance;
    Aura aura;
};
constexpr std::array<Ward, 4> wards{{{Resonance::FerventFlames, Aura::Cryo},
                                     {Resonance::SoothingWater, Aura::Pyro},
                                     {Resonance::HighVoltage, Aura::Hydro},
                                     {Resonance::ShatteringIce, Aura::Electro}}};

// Only what an enemy started hurts, and only on the field.
void queue_lasting_damage(PartyTurn& turn, std::uint32_t member) {
    ElementalState& auras = turn.party.roster[member].auras;
    const Context& context = turn.context;
    const auto burner = burning_tick_due(auras, context.now, context.rules);
    const auto charger = run_electro_charged(auras, context.now, context.rules);
    const auto hurts = [&](const std::optional<ReactionOwner>& owner) {
        return owner && owner->id.type == EntityType::Enemy && member == turn.party.on_field;
    };
    const auto site = [&](const ReactionOwner& owner) {
        return ReactionSite{owner, member_id(member), turn.party.position, context.now};
    };
    if (hurts(burner)) {
        context.hits.push_back(reaction_hit(Reaction::Burning, Element::Pyro, site(*burner), context.rules));
    }
    if (hurts(charger)) {
        context.hits.push_back(electro_charged_tick_hit(site(*charger), context.rules));
    }
}

[[gnu::noinline]] void decay_compound_on_member(PartyTurn& turn, std::uint32_t member) {
    queue_lasting_damage(turn, member);
    decay(turn.party.roster[member].auras, turn.context.rules, turn.party.aura_decay);
}

}  // namespace

DecayTraits member_decay(const Party& party, const Rules& rules) {
    DecayTraits traits;
    for (const Ward& ward : wards) {
        if (resonates(party, ward.resonance)) {
            traits.rate_factors[std::to_underlying(ward.aura)] = 1.0 / (1.0 - rules.resonance.aura_shortening);
        }
    }
    return traits;
}

[[gnu::noinline]] void run_member_auras(PartyTurn& turn) {
    Party& party = turn.party;
    Member* const roster = party.roster.data();
    bool any = false;
    for (const std::uint32_t index : deployed_team(party).members) {
        Member& member = roster[index];
        if (!member.has_auras) {
            continue;
        }
        if (member.auras.compound) {
            decay_compound_on_member(turn, index);
        } else if (!decay_plain_auras(member.auras, party.aura_decay)) {
            member.has_auras = !is_inert(member.auras, turn.context.now, turn.context.rules);
        }
        any = any || member.has_auras;
    }
    party.has_auras = any;
}

[[gnu::noinline]] void settle_member_auras(PartyTurn& turn) {
    turn.party.auras_touched = false;
    for (const std::uint32_t index : deployed_team(turn.party).members) {
        if (ElementalState& auras = turn.party.roster[index].auras; auras.unsettled) {
            settle(auras, turn.context.rules);
        }
    }
}

// It cleanses by reacting, but the party's own elements never hurt it.
void put_aura_on_field(PartyTurn& turn, Element element, double gauge, Tick lasts) {
    Party& party = turn.party;
    Member& member = party.roster[party.on_field];
    if (gauge > 0.0 && !is_down(member)) {
        party.auras_touched = party.has_auras = member.has_auras = true;
        const IncomingElement trigger{
            .element = element, .gauge = gauge, .owner = {.id = member_on_field(party)}, .lasts = lasts};
        react(member.auras, trigger, turn.context.now, turn.context.rules, 1.0);
    }
}

}  // namespace campwatch
