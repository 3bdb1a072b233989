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

// The common case, which runs for every member who has stood in a field. Returns whether any aura is left.
bool decay_plain_auras(ElementalState& state, const DecayTraits& traits) {
    bool any = false;
    for (std::size_t aura = 0; aura < plain_aura_count; ++aura) {
        if (double& gauge = state.gauge.values[aura]; gauge > 0.0) {
            gauge -= state.rate.values[aura] * traits.rate_factors[aura];
            gauge = gauge > least_gauge ? gauge : 0.0;
            any = true;
        }
    }
    return any;
}

// Only what an enemy started hurts, and only on the field.
void queue_lasting_damage(Arena& arena, std::uint32_t member) {
    ElementalState& auras = arena.party.roster[member].auras;
    const Context& context = arena.context;
    const auto burner = burning_tick_due(auras, context.now, context.rules);
    const auto charger = run_electro_charged(auras, context.now, context.rules);
    const auto hurts = [&](const std::optional<ReactionOwner>& owner) {
        return owner && owner->id.type == EntityType::Enemy && member == arena.party.on_field;
    };
    const auto site = [&](const ReactionOwner& owner) {
        return ReactionSite{owner, member_id(member), arena.party.position, context.now};
    };
    if (hurts(burner)) {
        context.hits.push_back(reaction_hit(Reaction::Burning, Element::Pyro, site(*burner), context.rules));
    }
    if (hurts(charger)) {
        context.hits.push_back(electro_charged_tick_hit(site(*charger), context.rules));
    }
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

void run_member_auras(Arena& arena) {
    Party& party = arena.party;
    const Rules& rules = arena.context.rules;
    party.has_auras = false;
    for (const std::uint32_t index : deployed_team(party).members) {
        Member& member = party.roster[index];
        if (!member.has_auras) {
            continue;
        }
        if (member.auras.compound) {
            queue_lasting_damage(arena, index);
            decay(member.auras, rules, party.aura_decay);
        } else if (!decay_plain_auras(member.auras, party.aura_decay)) {
            member.has_auras = !is_inert(member.auras, arena.context.now, rules);
        }
        party.has_auras = party.has_auras || member.has_auras;
    }
}

void settle_member_auras(Arena& arena) {
    arena.party.auras_touched = false;
    for (const std::uint32_t index : deployed_team(arena.party).members) {
        if (ElementalState& auras = arena.party.roster[index].auras; auras.unsettled) {
            settle(auras, arena.context.rules);
        }
    }
}

// It cleanses by reacting, but the party's own elements never hurt it.
void put_aura_on_field(Arena& arena, Element element, double gauge, Tick lasts) {
    Party& party = arena.party;
    Member& member = party.roster[party.on_field];
    if (gauge > 0.0 && !is_down(member)) {
        party.auras_touched = party.has_auras = member.has_auras = true;
        const IncomingElement trigger{
            .element = element, .gauge = gauge, .owner = {.id = member_on_field(party)}, .lasts = lasts};
        react(member.auras, trigger, arena.context.now, arena.context.rules, 1.0);
    }
}

}  // namespace campwatch
