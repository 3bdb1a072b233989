#include <algorithm>

#include "core/party/mechanics.hpp"

// What a member's expressions can read. Each group is kept out of line, so that a cheap fact does not pay for the
// registers that a dear one needs.
namespace campwatch {
namespace {

constexpr std::int32_t constellation_talent_levels = 3;
constexpr std::uint32_t nobody = UINT32_MAX;

[[gnu::noinline]] double talent_value(const PartyView& view, const Scope& scope, std::uint32_t index) {
    const TalentTable& table = view.tuned.kits[scope.definition]->talents[index];
    const Build& build = view.party.roster[scope.owner].build;
    const std::array ranks{build.talents.attack, build.talents.skill, build.talents.burst, build.weapon.refinement};
    const auto ranking = std::to_underlying(table.ranking);
    std::int32_t rank = ranks[ranking];
    if (table.ranking != Ranking::Refinement && build.constellation > 0) {
        const std::int32_t bonus_at = kit_of(view, scope.owner).talent_bonus_at[ranking];
        rank += bonus_at > 0 && build.constellation >= bonus_at ? constellation_talent_levels : 0;
    }
    if (table.ranking <= Ranking::Skill) {
        const Stats& stats = view.party.roster[scope.owner].stats;
        rank += std::clamp(whole_ticks(stats[table.ranking == Ranking::Skill ? Stat::SkillLevels : Stat::AttackLevels]),
                           0, most_talent_level);
    }
    return table.values[std::min(static_cast<std::size_t>(rank), table.values.size()) - 1];
}

// HP, ATK and DEF are read as totals.
double read_stat(Stat stat, const auto& line) {
    switch (stat) {
        case Stat::Hp:
            return total_of(line(Stat::BaseHp), line(Stat::HpPercent), line(stat));
        case Stat::Atk:
            return total_of(line(Stat::BaseAtk), line(Stat::AtkPercent), line(stat));
        case Stat::Def:
            return total_of(line(Stat::BaseDef), line(Stat::DefPercent), line(stat));
        default:
            return line(stat);
    }
}

[[gnu::noinline]] double ticks_left_of(const PartyView& view, StatusId id, std::uint32_t member) {
    if (const Status* status = find_status(view.party, id, member)) {
        return status->until - view.now;
    }
    const Summon* summon = find_newest_summon(view.party, id, member);
    return summon != nullptr ? summon->until - view.now : 0;
}

std::uint32_t member_named(const Party& party, Whose whose, const Invocation& invocation) {
    switch (whose) {
        case Whose::Owner:
            return invocation.scope.owner;
        case Whose::Active:
            return party.on_field;
        case Whose::Actor:
            return invocation.payload != nullptr ? invocation.payload->actor : party.on_field;
        case Whose::Member:
            return invocation.scope.member.value_or(invocation.scope.owner);
        default: {
            const auto& team = deployed_team(party).members;
            const std::size_t place = std::to_underlying(whose) - std::to_underlying(Whose::First);
            return place < team.size() ? team[place] : nobody;
        }
    }
}

// Below 0 by as much as has been worn off since it ran out, so that what a reaction took can be added back.
[[gnu::noinline]] double applied_gauge(const Enemies* enemies, EntityId target, std::uint32_t member, Aura aura) {
    constexpr double none = -1000.0;
    const std::optional<Row> row = enemies != nullptr ? find_row(*enemies, target) : std::nullopt;
    if (const ElementalState* auras = row ? find_auras(*enemies, *row) : nullptr) {
        for (const AuraPart& part : auras->parts) {
            if (part.aura == aura && part.attacker == member_id(member)) {
                return auras->gauge[aura] - part.shortfall - least_gauge;
            }
        }
    }
    return none;
}

bool is_inside(const Party& party, StatusId id, Vec2 position, double radius) {
    return std::ranges::any_of(
        party.summons, [&](const Summon& summon) { return summon.id == id && touches(summon.area, position, radius); });
}

bool has_tag(const PartyView& view, const Hit* hit, StatusId tag) {
    return hit != nullptr && hit->effect != 0 && hit->source.owner.type == EntityType::Member &&
           std::ranges::contains(view.tuned.kits[definition_of(*hit)]->hits[rule_index_of(*hit)].tags, tag);
}

[[gnu::noinline]] double combat_fact(const PartyView& view, Fact fact, std::uint32_t member) {
    return fact == Fact::Infusion ? std::to_underlying(infusion_of(view, member))
                                  : charges_of(view, member, ActionType::Skill).ready;
}

[[gnu::noinline]] double member_fact(const PartyView& view, const Term& term, const Invocation& invocation) {
    const std::uint32_t index = member_named(view.party, term.whose, invocation);
    if (index == nobody) {
        return 0.0;
    }
    const Member& member = view.party.roster[index];
    switch (term.fact) {
        case Fact::Stat:
            return read_stat(static_cast<Stat>(term.index), [&](Stat stat) { return member.stats[stat]; });
        case Fact::PlainStat:
            return read_stat(static_cast<Stat>(term.index),
                             [&](Stat stat) { return member.stats[stat] - member.converted[stat]; });
        case Fact::Level:
            return member.build.level;
        case Fact::Ascension:
            return member.build.ascension;
        case Fact::Constellation:
            return term.index == 0 ? member.build.constellation
                                   : std::cmp_greater_equal(member.build.constellation, term.index);
        case Fact::OnField:
            return index == view.party.on_field;
        case Fact::IsOwner:
            return index == invocation.scope.owner;
        case Fact::HpShare:
            return member.hp_share;
        case Fact::Health:
            return member.hp_share * max_hp_of(member);
        case Fact::Energy:
            return member.energy;
        case Fact::BurstCost:
            return member.burst_cost;
        case Fact::SkillCooldown:
            return std::max(0, member.skill.full_at - view.now);
        case Fact::BurstCooldown:
            return std::max(0, member.burst.full_at - view.now);
        case Fact::Hexerei:
            return member.hexerei;
        case Fact::HasElement:
            return std::to_underlying(member.element) == term.index;
        case Fact::Wields:
            return std::to_underlying(view.catalog.characters[member.build.character].weapon) == term.index;
        case Fact::Bond:
            return member.bond;
        case Fact::Slot: {
            const auto& team = deployed_team(view.party).members;
            return static_cast<double>(std::ranges::find(team, index) - team.begin());
        }
        case Fact::OwnElement:
            return std::to_underlying(member.element);
        case Fact::Infusion:
        case Fact::SkillCharges:
            return combat_fact(view, term.fact, index);
        case Fact::HasTrait:
            return has_trait(member.traits, static_cast<Trait>(term.index));
        case Fact::HasBody:
            return std::to_underlying(view.catalog.characters[member.build.character].body) == term.index;
        case Fact::SharedVariable:
            return shared_variable(view, member, term.index);
        case Fact::HailsFrom:
            return std::to_underlying(view.catalog.characters[member.build.character].homeland) == term.index;
        case Fact::Affected:
            return member.auras.gauge[static_cast<Aura>(term.index)] > 0.0;
        case Fact::BoostStacks: {
            const Status* status = find_status(view.party, term.index, index);
            if (status == nullptr || status->owner != invocation.scope.owner ||
                status->kit != invocation.scope.definition) {
                return 0.0;
            }
            return status->struck_at == view.now ? std::min(status->stacks, status->stacks_before) : status->stacks;
        }
        case Fact::Stacks: {
            const Status* status = find_status(view.party, term.index, index);
            return status != nullptr ? status->stacks : 0;
        }
        default:
            return ticks_left_of(view, term.index, index);
    }
}

[[gnu::noinline]] double team_fact(const Party& party, const Term& term, std::uint32_t owner) {
    const auto count = [&party](const auto& test) {
        return static_cast<double>(std::ranges::count_if(deployed_team(party).members,
                                                         [&](std::uint32_t mate) { return test(party.roster[mate]); }));
    };
    const Member& self = party.roster[owner];
    switch (term.fact) {
        case Fact::SameElement:
            return count([&](const Member& mate) { return &mate != &self && mate.element == self.element; });
        case Fact::OtherElement:
            return count([&](const Member& mate) { return mate.element != self.element; });
        case Fact::TeamElement:
            return count([&](const Member& mate) { return std::to_underlying(mate.element) == term.index; });
        case Fact::TeamHexerei:
            return count([](const Member& mate) { return mate.hexerei; });
        case Fact::TeamTrait:
            return count([&](const Member& mate) { return has_trait(mate.traits, static_cast<Trait>(term.index)); });
        case Fact::Stamina:
            return party.stamina;
        case Fact::Shielded:
            return !party.shields.empty();
        case Fact::ShieldHp: {
            const Shield* shield = std::ranges::find(party.shields, term.index, &Shield::id);
            return shield != party.shields.end() ? shield->hp : 0.0;
        }
        default:
            return party.body.motion >= Motion::Walk && party.body.motion <= Motion::Jump;
    }
}

[[gnu::noinline]] double action_fact(const PartyView& view, const Term& term, std::uint32_t owner) {
    const RunningAction& action = view.party.action;
    const bool is_type = std::to_underlying(action.type) == term.index;
    switch (term.fact) {
        case Fact::Combo:
            return combo_of(view, owner);
        case Fact::Frame:
            return action_frame(view.party, view.now);
        case Fact::Lead:
            return action.lead;
        case Fact::SecondLead:
            return action.second_lead;
        case Fact::Step:
            return action.step;
        case Fact::Hold:
            return action.hold;
        case Fact::EndsString:
            return action.ends_string;
        case Fact::Airborne:
            return action.airborne && action_frame(view.party, view.now) <= action.length;
        case Fact::Manual:
            return view.party.press.has_value();
        case Fact::During:
            return is_type && action_frame(view.party, view.now) <= action.length;
        default:
            return is_type;
    }
}

[[gnu::noinline]] double field_fact(const PartyView& view, const Term& term, const Invocation& invocation) {
    const Party& party = view.party;
    const Scope& scope = invocation.scope;
    switch (term.fact) {
        case Fact::Distance:
            return distance(party.position, place_of(party, scope));
        case Fact::SummonCount:
            return static_cast<double>(std::ranges::count_if(party.summons, [&](const Summon& summon) {
                return summon.id == term.index &&
                       (summon.owner == scope.owner || view.tuned.kits[summon.kit]->summons[summon.rule].shared);
            }));
        case Fact::Constructs:
            return static_cast<double>(std::ranges::count_if(
                party.summons, [](const Summon& summon) { return summon.construct != Construct::No; }));
        case Fact::Inside:
            return is_inside(party, term.index, party.position, view.tuned.rules.party.radius);
        case Fact::HitTag:
            return invocation.payload != nullptr && has_tag(view, invocation.payload->hit, term.index);
        case Fact::Present:
            return std::ranges::contains(party.summons, scope.summon, &Summon::serial);
        case Fact::Absorbed: {
            const Summon* summon = find_summon(party, scope.summon);
            return summon != nullptr && summon->absorbed != Element::Physical;
        }
        default:
            return party.selected && party.selected == scope.target;
    }
}

double count_marked(const Enemies& enemies, StatusId id, Tick now) {
    std::int32_t count = 0;
    for (Row row = 0; row < enemy_count(enemies); ++row) {
        count += find_debuff_by_id(enemies, row, id, now) != nullptr && is_alive(enemies, row) ? 1 : 0;
    }
    return count;
}

double count_near(const Enemies& enemies, Vec2 centre, double range) {
    std::int32_t count = 0;
    for (Row row = 0; row < enemy_count(enemies); ++row) {
        count += distance(centre, enemies.bodies[row].position) <= range && is_alive(enemies, row) ? 1 : 0;
    }
    return count;
}

[[gnu::noinline]] double enemy_fact(const PartyView& view, const Enemies& enemies, const Term& term,
                                    const Scope& scope) {
    const Tick now = view.now;
    if (term.fact == Fact::EnemiesNear) {
        return count_near(enemies, place_of(view.party, {.summon = scope.summon}), term.number);
    }
    if (term.fact == Fact::MarkedEnemies) {
        return count_marked(enemies, term.index, now);
    }
    const std::optional<Row> row = find_row(enemies, scope.target);
    if (!row) {
        return 0.0;
    }
    if (term.fact == Fact::TargetAura) {
        return aura_on(enemies, *row, static_cast<Aura>(term.index)) > 0.0;
    }
    if (term.fact == Fact::TargetInside) {
        return is_inside(view.party, term.index, enemies.bodies[*row].position, enemies.bodies[*row].radius);
    }
    if (term.fact == Fact::TargetNamed) {
        return std::ranges::contains(view.tuned.kinds[enemies.minds[*row].kind].name_words, term.index);
    }
    if (term.fact == Fact::TargetRadius) {
        return enemies.bodies[*row].radius;
    }
    if (term.fact == Fact::TargetIsPrimary) {
        return primary_target(view.party, enemies, view.tuned.rules) == row;
    }
    if (term.fact == Fact::TargetStaggered) {
        return enemies.minds[*row].state == EnemyState::Stagger;
    }
    if (term.fact == Fact::TargetHpShare) {
        return enemies.vitals[*row].hp / enemies.vitals[*row].max_hp;
    }
    const Debuff* debuff = find_debuff_by_id(enemies, *row, term.index, now);
    if (term.fact == Fact::TargetTicksLeft) {
        return debuff != nullptr ? debuff->until - now : 0;
    }
    return debuff != nullptr ? debuff->stacks : 0;
}

}  // namespace

[[gnu::noinline]] double shared_variable(const PartyView& view, const Member& member, StatusId id) {
    for (const std::uint16_t kit : member.kits) {
        const std::vector<VariableRule>& rules = view.tuned.kits[kit]->variables;
        if (const auto found = std::ranges::find(rules, id, &VariableRule::id); found != rules.end()) {
            return variables_of(member.actor, kit)[static_cast<std::size_t>(found - rules.begin())];
        }
    }
    return 0.0;
}

double PartyFacts::fact(const Term& term, const Invocation& invocation) const {
    const Scope& scope = invocation.scope;
    if (term.fact == Fact::Talent) {
        return talent_value(view_, scope, term.index);
    }
    if (term.fact == Fact::Variable) {
        return variables_of(view_.party.roster[scope.owner].actor, scope.definition)[term.index];
    }
    if (term.fact == Fact::AppliedGauge) {
        return applied_gauge(enemies_, scope.target, member_named(view_.party, term.whose, invocation),
                             static_cast<Aura>(term.index));
    }
    if (term.fact < Fact::SameElement) {
        return member_fact(view_, term, invocation);
    }
    if (term.fact < Fact::Combo) {
        return team_fact(view_.party, term, scope.owner);
    }
    if (term.fact < Fact::Distance) {
        return action_fact(view_, term, scope.owner);
    }
    if (term.fact < Fact::TargetStacks) {
        return field_fact(view_, term, invocation);
    }
    return enemies_ != nullptr ? enemy_fact(view_, *enemies_, term, scope) : 0.0;
}

}  // namespace campwatch
