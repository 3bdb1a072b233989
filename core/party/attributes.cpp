#include <algorithm>

#include "core/party/mechanics.hpp"

// A member's stats: the build's, then what kits and resonances always add, then statuses. Modifiers come last.
namespace campwatch {
namespace {

void list_kits(Member& member, const Catalog& catalog) {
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

void set_options(Member& member, const Kit& kit, std::uint16_t index) {
    const std::string_view prefix = kit.type == KitType::Character ? ""
                                    : kit.type == KitType::Weapon  ? weapon_option_prefix
                                                                   : set_option_prefix;
    for (std::size_t slot = 0; slot < kit.variables.size(); ++slot) {
        if (const VariableRule& rule = kit.variables[slot]; rule.option) {
            const auto given = std::ranges::find_if(member.build.options, [&](const KitOption& option) {
                return option.key.starts_with(prefix) && std::string_view(option.key).substr(prefix.size()) == rule.key;
            });
            variables_of(member.actor, index)[slot] = given != member.build.options.end() ? given->value : rule.start;
        }
    }
}

// A trait's rules are run once for the team, by the first who has it and stands.
void list_trait_kits(Party& party, const PartyView& view, std::uint32_t index) {
    const auto& team = deployed_team(party).members;
    for (std::size_t place = 0; place < trait_names.size(); ++place) {
        const auto trait = static_cast<Trait>(place);
        const auto* runner = std::ranges::find_if(team, [&](std::uint32_t mate) {
            const Member& member = party.roster[mate];
            return has_trait(member.traits, trait) && !is_down(member);
        });
        if (const auto kit =
                runner != team.end() && *runner == index ? find_trait_kit(view.catalog, trait) : std::nullopt) {
            party.roster[index].kits.push_back(static_cast<std::uint16_t>(*kit));
        }
    }
}

void equip(Party& party, const PartyView& view, std::uint32_t index) {
    constexpr double most_extra_charges = 8.0;
    Member& member = party.roster[index];
    list_trait_kits(party, view, index);
    for (const std::uint16_t kit : member.kits) {
        add_variables(member.actor, *view.tuned.kits[kit], kit);
        set_options(member, *view.tuned.kits[kit], kit);
        party.trigger_types |= trigger_types_of(*view.tuned.kits[kit]);
        party.has_modifiers = party.has_modifiers || !view.tuned.kits[kit]->modifiers.empty();
    }

    const Kit& kit = kit_of(view, index);
    member.element = view.catalog.characters[member.build.character].element;
    member.burst_cost = kit.burst_cost;
    member.energy = std::min(member.energy, member.burst_cost);
    member.stats = member.resting = stats_of(view.catalog, member.build);
    member.converted = {};
    if (!member.shaken) {
        member.poise = {.value = poise_rules_of(view, index).length};
    }

    member.hexerei =
        kit.hexerei && !std::ranges::contains(member.build.options, KitOption{std::string(hexerei_option), 0.0});
    member.extra_charges = static_cast<std::int32_t>(std::clamp(
        evaluate(PartyFacts(view), kit.extra_charges, invocation_of(index, member.kits[0])), 0.0, most_extra_charges));
}

// A kit's expressions here read the owner's stats as they are without any kit.
void add_kit_lines(const PartyView& view, std::uint32_t owner, std::vector<StatBonus> Kit::* lines, Stats& stats) {
    for (const std::uint16_t kit : view.party.roster[owner].kits) {
        for (const StatBonus& line : *view.tuned.kits[kit].*lines) {
            stats[stat_meant(line, view.party.roster[owner].element)] +=
                evaluate(PartyFacts(view), line.amount, invocation_of(owner, kit));
        }
    }
}

void clear_statuses(Member& member) {
    member.stats = member.resting;
    member.converted = {};
    member.vulnerability = std::max(0.0, 1.0 - member.resting[Stat::InterruptionResistance]);
}

void add_status_lines(Member& member, const Status& status) {
    const double stacks = status.stacks;
    for (unsigned converted = status.converted_lines; const StatLine& line : status.lines) {
        add_stat_line(member, line.stat, line.amount * stacks, (converted & 1U) != 0);
        converted >>= 1U;
    }
}

// `deployed` says whether they are in the team, whose statuses they then share.
void sum_statuses(Party& party, std::span<const std::uint32_t> members, bool deployed) {
    for (const std::uint32_t index : members) {
        clear_statuses(party.roster[index]);
    }
    for (const Status& status : party.statuses) {
        if (status.lines.empty()) {
            continue;
        }
        for (const std::uint32_t index : members) {
            if (status.holder ? status.holder.index == index : deployed) {
                add_status_lines(party.roster[index], status);
            }
        }
    }
}

}  // namespace

Stat stat_meant(const StatBonus& bonus, Element element) {
    return bonus.by_element ? static_cast<Stat>(std::to_underlying(bonus.stat) + std::to_underlying(element))
                            : bonus.stat;
}

void rebuild_attributes(const Context& context, Party& party) {
    const PartyView view{party, context.tuned, *context.scenario.catalog, context.now};
    party.trigger_types = 0;
    party.has_modifiers = party.scratch->bindings.current = false;
    party.has_newcomers = party.scripts.changed = true;
    for (Member& member : party.roster) {
        list_kits(member, view.catalog);
        member.traits = view.tuned.kits[member.kits[0]]->traits;
    }
    for (std::uint32_t member = 0; member < party.roster.size(); ++member) {
        equip(party, view, member);
    }

    const auto& team = deployed_team(party).members;
    SmallList<Element, team_size> elements;
    Stats shared;
    for (const std::uint32_t member : team) {
        elements.push_back(party.roster[member].element);
        if (!is_down(party.roster[member])) {
            // Passives that save stamina in a sprint do not stack.
            const double saved = std::exchange(shared[Stat::SprintSaving], 0.0);
            add_kit_lines(view, member, &Kit::team_stats, shared);
            shared[Stat::SprintSaving] = view.catalog.compat.sprint_savings_stack
                                             ? saved + shared[Stat::SprintSaving]
                                             : std::max(saved, shared[Stat::SprintSaving]);
        }
    }
    party.resonances = resonances_of(elements);
    party.aura_decay = member_decay(party, context.rules);
    add_resonance_stats(shared, party.resonances, context.rules.resonance);

    for (std::uint32_t member = 0; member < party.roster.size(); ++member) {
        Stats& resting = party.roster[member].resting;
        const bool deployed = std::ranges::contains(team, member);
        add_kit_lines(view, member, &Kit::stats, resting);
        for (std::size_t stat = 0; deployed && stat < stat_names.size(); ++stat) {
            resting.values[stat] += shared.values[stat];
        }
        sum_statuses(party, {&member, 1}, deployed);
    }
}

void refresh_stats(Party& party, EntityId holder) {
    const auto& team = deployed_team(party).members;
    party.scripts.changed = true;
    party.scratch->bindings.stats_are_judged = false;
    if (holder) {
        sum_statuses(party, {&holder.index, 1}, std::ranges::contains(team, holder.index));
    } else {
        sum_statuses(party, team, true);
    }
}

}  // namespace campwatch
