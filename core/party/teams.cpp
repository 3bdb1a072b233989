#include <algorithm>
#include <limits>

#include "core/party/mechanics.hpp"

namespace campwatch {
namespace {

using Lineup = SmallList<std::uint32_t, team_size>;

// `rebuild_attributes` brings its energy down to the burst's cost.
Member recruit(const Build& build) {
    const double energy = build.energy.value_or(std::numeric_limits<double>::max());
    return {.build = build, .hp_share = build.hp_share, .energy = build.hp_share > 0.0 ? energy : 0.0};
}

std::optional<std::uint32_t> find_in_roster(const Party& party, std::uint32_t character) {
    const auto found =
        std::ranges::find(party.roster, character, [](const Member& member) { return member.build.character; });
    return found == party.roster.end() ? std::nullopt
                                       : std::optional(static_cast<std::uint32_t>(found - party.roster.begin()));
}

// Room for a busy fight, so that a steady tick does not allocate.
void reserve_room(Party& party) {
    constexpr std::size_t few = 16;
    party.scripts.tasks.reserve(4 * few);
    party.scripts.scratch->candidates.reserve(few);
    party.scripts.late.reserve(2);
    party.statuses.reserve(2 * few);
    party.particles.reserve(2 * few);
    party.summons.reserve(few);
    party.summon_auras.reserve(2);
    party.plight.ailments.reserve(few);
    party.departed.reserve(few / 2);
    for (Member& member : party.roster) {
        member.actor.lockouts.reserve(few);
    }
}

// Stops the cooldowns of those who leave, and restarts those of who comes in.
void bench_all(Party& party, Tick now) {
    for (const std::uint32_t member : deployed_team(party).members) {
        party.roster[member].benched_at = now;
    }
}
void unbench_all(Party& party, Tick now) {
    for (const std::uint32_t index : deployed_team(party).members) {
        Member& member = party.roster[index];
        for (Cooldown* cooldown : {&member.skill, &member.burst}) {
            cooldown->starts_at += now - member.benched_at;
            cooldown->full_at += now - member.benched_at;
        }
    }
}

void field_team(PartyTurn& turn, std::uint32_t team, const Lineup& members, std::uint32_t slot) {
    Party& party = turn.party;
    bench_all(party, turn.context.now);
    party.teams[team].members = members;
    party.deployed = team;
    party.scratch->bindings.current = false;
    unbench_all(party, turn.context.now);
    party.switch_ends_at = never;
    party.press.reset();
    party.has_auras = true;
    take_field(turn, slot, event::SwitchCause::TeamChange);
    rebuild_attributes(turn.context, party);
}

TeamResult deploy(PartyTurn& turn, std::uint32_t team) {
    const Lineup members = turn.party.teams[team].members;
    if (members.empty()) {
        return TeamResult::Empty;
    }
    const auto* standing =
        std::ranges::find_if(members, [&](std::uint32_t member) { return !is_down(turn.party.roster[member]); });
    if (standing == members.end()) {
        return TeamResult::Down;
    }
    field_team(turn, team, members, static_cast<std::uint32_t>(standing - members.begin()));
    return TeamResult::Done;
}

// Those new to the party join at level 1.
Lineup enlist(PartyTurn& turn, const std::vector<std::uint32_t>& characters) {
    Party& party = turn.party;
    Lineup members;
    for (const std::uint32_t character : characters) {
        if (!find_in_roster(party, character)) {
            party.roster.push_back(recruit(default_build(*turn.context.scenario.catalog, character)));
        }
        members.push_back(*find_in_roster(party, character));
    }
    rebuild_attributes(turn.context, party);
    return members;
}

TeamResult set_members(PartyTurn& turn, std::uint32_t team, const std::vector<std::uint32_t>& characters) {
    Party& party = turn.party;
    if (team != party.deployed) {
        party.teams[team].members = enlist(turn, characters);
        return TeamResult::Done;
    }
    if (characters.empty()) {
        return TeamResult::Empty;
    }
    const std::uint32_t slot = std::min(party.slot, static_cast<std::uint32_t>(characters.size()) - 1);
    if (const auto member = find_in_roster(party, characters[slot]); member && is_down(party.roster[*member])) {
        return TeamResult::Down;
    }
    field_team(turn, team, enlist(turn, characters), slot);
    return TeamResult::Done;
}

TeamResult disband(Party& party, std::uint32_t team) {
    if (team < default_teams || team == party.deployed) {
        return TeamResult::Kept;
    }
    party.teams.erase(party.teams.begin() + team);
    party.deployed -= team < party.deployed ? 1 : 0;
    return TeamResult::Done;
}

bool can_form_team(const Catalog& catalog, const std::vector<std::uint32_t>& characters) {
    return characters.size() <= team_size && std::ranges::all_of(characters, [&](std::uint32_t character) {
               return character < catalog.characters.size() && catalog.characters[character].kit &&
                      std::ranges::count(characters, character) == 1;
           });
}

TeamResult apply_edit(PartyTurn& turn, const command::EditTeam& edit) {
    Party& party = turn.party;
    switch (edit.operation) {
        case command::TeamOperation::Deploy:
            return deploy(turn, edit.team);
        case command::TeamOperation::SetMembers:
            return set_members(turn, edit.team, edit.characters);
        case command::TeamOperation::Add:
            if (party.teams.size() >= most_teams) {
                return TeamResult::Full;
            }
            party.teams.push_back({.name = edit.name});
            break;
        case command::TeamOperation::Rename:
            party.teams[edit.team].name = edit.name;
            break;
        case command::TeamOperation::Disband:
            return disband(party, edit.team);
    }
    return TeamResult::Done;
}

}  // namespace

Party make_party(const Context& context, const PartySetup& setup) {
    Party party{.teams = teams_in_full(setup),
                .deployed = setup.deployed,
                .slot = setup.slot,
                .stamina = context.rules.party.stamina,
                .scripts = {.rolls = random_stream(context.seed, "kits")},
                .unsettled = true,
                .attack_energy = {.rolls = random_stream(context.seed, "attack energy")}};
    party.roster.reserve(setup.roster.size());
    for (const Build& build : setup.roster) {
        party.roster.push_back(recruit(with_substats_drawn(build, context.seed)));
    }
    party.on_field = deployed_team(party).members[party.slot];
    party.body.safe_position = setup.position;
    reserve_room(party);
    rebuild_attributes(context, party);
    place_party(context, party, setup.position);
    return party;
}

PartySetup setup_of(const Party& party) {
    PartySetup setup{.position = party.body.in_water ? party.body.safe_position : party.position,
                     .teams = party.teams,
                     .deployed = party.deployed,
                     .slot = party.slot};
    for (const Member& member : party.roster) {
        Build& build = setup.roster.emplace_back(member.build);
        build.hp_share = member.hp_share;
        build.energy = member.energy < member.burst_cost ? std::optional(member.energy) : std::nullopt;
    }
    return setup;
}

EntityId member_on_field(const Party& party) { return member_id(party.on_field); }

void take_field(PartyTurn& turn, std::uint32_t slot, event::SwitchCause cause) {
    Party& party = turn.party;
    const std::uint32_t leaver = party.on_field;
    party.slot = slot;
    party.on_field = deployed_team(party).members[slot];
    if (party.on_field == leaver) {
        return;
    }
    const double frames = cause == event::SwitchCause::Asked ? party.action.length : 0;
    party.action = {.type = ActionType::Switch, .started_at = turn.context.now};
    release_party(party);
    announce(turn, event::Switched{.from = member_id(leaver), .to = member_on_field(party), .cause = cause});
    party.scripts.changed = true;
    party.roster[party.on_field].hits_without_energy = 0;
    const Payload leaving{.actor = leaver, .amount = frames};
    raise(turn, TriggerType::SwitchOut, leaving);
    // Whoever leaves the field with a change of team is no longer in it.
    if (!std::ranges::contains(deployed_team(party).members, leaver)) {
        raise_for_member(turn, leaver, TriggerType::SwitchOut, leaving);
    }
    raise(turn, TriggerType::SwitchIn, {.actor = party.on_field, .amount = frames});
}

void edit_team(PartyTurn& turn, const command::EditTeam& edit) {
    const bool adds = edit.operation == command::TeamOperation::Add;
    const std::size_t teams = turn.party.teams.size();
    if ((adds || edit.team < teams) && edit.name.size() <= longest_team_name &&
        can_form_team(*turn.context.scenario.catalog, edit.characters)) {
        const TeamResult result = apply_edit(turn, edit);
        announce(turn,
                 event::TeamEdited{.team = adds ? static_cast<std::uint8_t>(teams) : edit.team, .result = result});
    }
}

void set_build(PartyTurn& turn, const Build& build) {
    Party& party = turn.party;
    if (!check_build(*turn.context.scenario.catalog, build)) {
        return;
    }
    const std::optional<std::uint32_t> index = find_in_roster(party, build.character);
    if (index) {
        Member& member = party.roster[*index];
        if (build.energy != member.build.energy && !is_down(member)) {
            member.energy = recruit(build).energy;
        }
        member.build = with_substats_drawn(build, turn.context.seed);
        member.started = false;
    } else {
        party.roster.push_back(recruit(with_substats_drawn(build, turn.context.seed)));
    }
    rebuild_attributes(turn.context, party);
    if (index) {
        forget_shed_gear(turn, *index);
    }
}

}  // namespace campwatch
