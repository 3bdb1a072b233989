#include <algorithm>
#include <array>

#include "core/combat/damage.hpp"
#include "core/enemy/postures.hpp"
#include "core/math/trig.hpp"
#include "core/party/mechanics.hpp"

// Making a kit's hits, and what follows when a member's hit lands or reacts.
namespace campwatch {
namespace {

Placement place_on_target(PartyTurn& turn, const Scope& scope, std::optional<double> range) {
    const Party& party = turn.party;
    const Rules& rules = turn.context.rules;
    const auto row = scope.point ? find_row(turn.enemies, scope.target) : primary_target(party, turn.enemies, rules);
    Vec2 point = scope.point.value_or(party.mark.value_or(party.position + (party.facing * rules.kit.blind_range)));
    point = row ? turn.enemies.bodies[*row].position : point;
    const Vec2 facing = direction_to(party.position, point);
    if (range && distance(party.position, point) > *range + (row ? turn.enemies.bodies[*row].radius : 0.0)) {
        return {.area = {.origin = party.position + (facing * *range), .facing = facing}};
    }
    return {.area = {.origin = point, .facing = facing}, .target = row ? id_of(turn.enemies, *row) : EntityId{}};
}

double scaled_stat(const Stats& stats, Scaling scaling) {
    switch (scaling) {
        case Scaling::Def:
            return total_def(stats);
        case Scaling::Hp:
            return total_hp(stats);
        case Scaling::Mastery:
            return stats[Stat::Mastery];
        default:
            return total_atk(stats);
    }
}

double damage_bonus_of(const Stats& stats, Element element, HitType type) {
    constexpr std::array by_type{Stat::NormalBonus, Stat::ChargedBonus, Stat::SkillBonus, Stat::BurstBonus};
    double for_type = type <= HitType::Burst ? stats[by_type[std::to_underlying(type)]] : 0.0;
    for_type = type == HitType::Plunge ? stats[Stat::PlungeBonus] : for_type;
    return stats[bonus_stat(element)] + stats[Stat::DamageBonus] + for_type;
}

double reaction_bonus_of(const Stats& stats, Reaction reaction) {
    constexpr auto bonuses = std::to_array<std::pair<Reaction, Stat>>({
        {Reaction::Vaporize, Stat::VaporizeBonus},
        {Reaction::Melt, Stat::MeltBonus},
        {Reaction::Overloaded, Stat::OverloadedBonus},
        {Reaction::Superconduct, Stat::SuperconductBonus},
        {Reaction::ElectroCharged, Stat::ElectroChargedBonus},
        {Reaction::Shatter, Stat::ShatterBonus},
        {Reaction::Swirl, Stat::SwirlBonus},
        {Reaction::Aggravate, Stat::AggravateBonus},
        {Reaction::Spread, Stat::SpreadBonus},
        {Reaction::Bloom, Stat::BloomBonus},
        {Reaction::Hyperbloom, Stat::HyperbloomBonus},
        {Reaction::Burgeon, Stat::BurgeonBonus},
        {Reaction::Burning, Stat::BurningBonus},
        {Reaction::LunarCharged, Stat::LunarChargedBonus},
        {Reaction::LunarBloom, Stat::LunarBloomBonus},
        {Reaction::LunarCrystallize, Stat::LunarCrystallizeBonus},
        {Reaction::StellarConduct, Stat::StellarConductBonus},
    });
    const auto found = std::ranges::find(bonuses, reaction, &std::pair<Reaction, Stat>::first);
    return found == bonuses.end() ? 0.0 : stats[found->second];
}

Element element_of(const PartySide& side, const HitRule& rule, const Scope& scope) {
    if (rule.element_source != ElementSource::Fixed) {
        return rule.element_source == ElementSource::Absorbed ? side.absorbed_by(scope.summon) : scope.element;
    }
    const bool infusable = rule.element == Element::Physical && is_weapon_blow(rule.type);
    return infusable ? infusion_of(view_of(side.turn), scope.owner) : rule.element;
}

Offence offence_of(PartySide& side, const HitRule& rule, Element element, std::uint32_t dealer,
                   const Invocation& invocation) {
    const Scope& scope = invocation.scope;
    const double multiplier = evaluate(side, rule.multiplier, invocation) * rule.damage_factor;
    const double flat = evaluate(side, rule.flat, invocation) * rule.damage_factor;
    const double crit_rate = evaluate(side, rule.crit_rate, invocation);
    const Summon* summon = find_summon(side.turn.party, scope.summon);
    const bool snapshot =
        summon != nullptr && dealer == summon->owner && side.definition(summon->kit).summons[summon->rule].snapshots;
    const Stats& stats = snapshot ? summon->snapshot : live_stats(side.turn, dealer);
    Offence offence{.level = side.turn.party.roster[dealer].build.level,
                    .multiplier = multiplier,
                    .stat = scaled_stat(stats, rule.scaling),
                    .flat = flat,
                    .damage_bonus = damage_bonus_of(stats, element, rule.type),
                    .crit_rate = stats[Stat::CritRate] + crit_rate,
                    .crit_damage = stats[Stat::CritDamage],
                    .mastery = std::max(0.0, stats[Stat::Mastery])};
    if (rule.raw || (rule.reaction != Reaction::None && !is_lunar_or_stellar(rule.reaction))) {
        offence.crit_rate = offence.crit_damage = 0.0;
        offence.reaction_bonus = reaction_bonus_of(stats, rule.reaction);
    }
    offence.stat = rule.scaling == Scaling::Level ? level_multiplier(offence.level) : offence.stat;
    for (const Assignment& boost : rule.boost) {
        offence.*hit_terms[boost.slot] += evaluate(side, boost.value, invocation);
    }
    return offence;
}

DamageFormula formula_of(const HitRule& rule) {
    if (rule.reaction == Reaction::None) {
        return rule.raw ? DamageFormula::Raw : DamageFormula::Talent;
    }
    return is_lunar_or_stellar(rule.reaction) ? DamageFormula::Lunar : DamageFormula::Reaction;
}

// Each contributor's share is worked out as if it were their own hit, crit and all. What is left for the landing is
// RES.
[[gnu::noinline]] void pool_shares(PartySide& side, const HitRule& rule, Invocation invocation, Row row, Hit& hit) {
    const Rules& rules = side.context.rules;
    std::array<std::pair<double, bool>, team_size> shares{};
    std::size_t count = 0;
    for (const std::uint32_t member : deployed_team(side.turn.party).members) {
        invocation.scope.member = member;
        if (holds(side, rule.contributors, invocation)) {
            Hit own = hit;
            own.source.owner = member_id(member);
            own.offence = offence_of(side, rule, hit.element, member, invocation);
            before_hit_lands(side.turn, own, row);
            const bool crit = draw_chance(side.scripts.rolls, own.offence.crit_rate);
            shares[count++] = {calculate_damage(own, {}, {}, crit, rules).total, crit};
        }
    }
    std::ranges::sort(shares, std::greater{});
    hit.pricing = DamageFormula::Raw;
    hit.offence = {.level = hit.offence.level,
                   .flat = (rules.damage.first_share * shares[0].first) +
                           (rules.damage.second_share * shares[1].first) +
                           (rules.damage.later_share * (shares[2].first + shares[3].first)),
                   .crit_rate = shares[0].second ? 1.0 : 0.0};
    // Lunar-Charged belongs to whoever last caused it on that enemy.
    const ElementalState* auras = find_auras(side.turn.enemies, row);
    if (rule.reaction == Reaction::LunarCharged && auras != nullptr &&
        auras->charged_owner.id.type == EntityType::Member) {
        hit.source.owner = auras->charged_owner.id;
    }
}

Scope scope_of(const PartyTurn& turn, const Hit& hit, Row row) {
    return {.owner = maker_of(hit),
            .definition = definition_of(hit),
            .trigger = hit.trigger,
            .cast = hit.cast,
            .target = id_of(turn.enemies, row),
            .point = turn.enemies.bodies[row].position,
            .element = hit.element};
}

Payload payload_of(const Hit& hit) {
    return {.actor = hit.source.owner.index,
            .kind = std::to_underlying(hit.source.type),
            .origin = origin_of(hit),
            .hit = &hit,
            .reaction = hit.source.reaction};
}

// The hit's own effects, if it has a `rule`, and then the team's triggers.
[[gnu::noinline]] void answer_landing(PartyTurn& turn, const Hit& hit, const Landing& landing, const HitRule* rule) {
    Payload payload = payload_of(hit);
    payload.damage = landing.damage;
    payload.crit = landing.crit;
    payload.killed = landing.killed;
    const Invocation invocation{.scope = scope_of(turn, hit, landing.row), .payload = &payload};
    if (rule != nullptr) {
        PartySide side(turn);
        if (landing.first) {
            run_effects(side, rule->on_hit, invocation);
        }
        run_effects(side, rule->on_each, invocation);
    }
    raise(turn, TriggerType::Hit, payload, invocation.scope);
    if (landing.killed) {
        turn.party.scripts.changed = true;
        raise(turn, TriggerType::Kill, payload, invocation.scope);
    }
}

}  // namespace

Placement placement_of(PartyTurn& turn, Anchor anchor, const Scope& scope, std::optional<double> range) {
    const Party& party = turn.party;
    if (anchor == Anchor::Target || anchor == Anchor::Ground) {
        const Placement placement = place_on_target(turn, scope, range);
        return anchor == Anchor::Target ? placement : Placement{.area = placement.area};
    }
    if (const Summon* summon = anchor == Anchor::Summon ? find_summon(party, scope.summon) : nullptr) {
        return {.area = summon->area};
    }
    // What an off-field member does must not turn the one who is running elsewhere.
    if (party.body.motion == Motion::Act || party.body.motion == Motion::Idle) {
        face_target(turn);
    }
    return {.area = {.origin = party.position, .facing = party.facing}};
}

// Only a sword's, claymore's or polearm's own blows take an infusion. Of those with one priority, the latest wins.
Element infusion_of(const PartyView& view, std::uint32_t owner) {
    const Party& party = view.party;
    const Status* best = nullptr;
    for (const Status& status : party.statuses) {
        if (status.infusion != Element::Physical && (!status.holder || status.holder.index == owner) &&
            (best == nullptr || status.priority >= best->priority)) {
            best = &status;
        }
    }
    const auto& characters = view.catalog.characters;
    return best != nullptr && characters[party.roster[owner].build.character].weapon <= WeaponType::Polearm
               ? best->infusion
               : Element::Physical;
}

void scatter(Placement& placement, const Scatter& by, Random& rolls) {
    if (by.most > 0.0) {
        placement.area.origin += scatter_offset(by, rolls);
        placement.target = {};
    }
}

bool stop_at_obstacle(const PartyTurn& turn, const Scope& scope, Placement& placement) {
    const Tuned& tuned = turn.context.tuned;
    const Summon* summon = find_summon(turn.party, scope.summon);
    const Vec2 from = summon != nullptr ? summon->area.origin : turn.party.position;
    const std::optional<Row> row = find_row(turn.enemies, placement.target);
    if (row && !is_walled_off(tuned, turn.enemies, *row, from)) {
        return false;
    }
    Vec2& end = placement.area.origin;
    const double eye = tuned.rules.ground.eye_height;
    const auto obstruction =
        first_obstruction(tuned.terrain, {from, end, eye, eye + (row ? height_of(turn.enemies, *row) : 0.0)});
    if (obstruction) {
        end = foot_of(*obstruction, from, end);
        // A single hit keeps its target, so that the log can say whom it missed.
        placement.target = placement.area.shape.kind == ShapeKind::Single ? placement.target : EntityId{};
    }
    return obstruction.has_value();
}

[[gnu::noinline]] void queue_kit_hit(PartySide& side, const Effect& effect, const Invocation& invocation) {
    const Scope& scope = invocation.scope;
    const HitRule& rule = side.definition(scope.definition).hits[effect.subject];
    const Element element = element_of(side, rule, scope);
    if ((rule.element_source == ElementSource::Absorbed && element == Element::Physical) ||
        (scope.cut_short && scope.summon == 0)) {
        return;
    }
    const std::uint32_t dealer = rule.by_member ? scope.member.value_or(scope.owner) : scope.owner;
    Placement placement = placement_of(side.turn, rule.anchor, scope, rule.range);
    placement.area.shape = rule.shape;
    scatter(placement, rule.scatter, side.scripts.rolls);
    const bool stopped_short = rule.missile && stop_at_obstacle(side.turn, scope, placement);
    const Offence offence = offence_of(side, rule, element, dealer, invocation);
    const Tick flight =
        std::max(0, evaluate_ticks(side, effect.flight.empty() ? rule.flight : effect.flight, invocation));
    const bool weak_point = evaluate(side, rule.weak_point, invocation) != 0.0;
    const bool infused = rule.element_source == ElementSource::Fixed && element != rule.element;
    Hit hit{
        .due = side.now + flight,
        .source = {.owner = member_id(dealer),
                   .type = rule.type,
                   .label = rule.label,
                   .reaction = rule.reaction,
                   .scaling = rule.scaling},
        .area = placement.area,
        .target = placement.target,
        .element = element,
        .gauge = infused && rule.gauge == 0.0 ? side.context.rules.kit.infusion_gauge : rule.gauge,
        .icd = rule.icd,
        .blunt = rule.blunt,
        .poise_damage = rule.poise,
        .impulse = rule.impulse,
        .pulls = rule.pulls,
        .pricing = formula_of(rule),
        .offence = offence,
        .effect = hit_mark(scope.definition, effect.subject),
        .cast = scope.cast,
        .trigger = scope.trigger,
        .weak_point = weak_point,
        .hitlag = hitlag_of(side.context, rule, weak_point),
        .queued_at = flight > 0 ? side.now : std::min(side.now, invocation.waited_since),
        .maker = member_id(scope.owner),
        .made_at = side.now,
        .bursts_cores = rule.bursts_cores,
        .stopped_short = stopped_short,
    };
    // The dealer's own kit numbers its tags from the same start.
    constexpr std::uint16_t borrowed_tags = 0x4000;
    hit.icd.tag += dealer != scope.owner && hit.icd.tag != 0 ? borrowed_tags : 0;
    if (!rule.contributors.empty()) {
        const std::optional<Row> row = find_living_row(side.turn.enemies, hit.target);
        if (!row) {
            return;
        }
        pool_shares(side, rule, invocation, *row, hit);
    }
    side.context.hits.push_back(hit);
}

// Null for a hit that no kit made, such as a reaction's.
const HitRule* rule_of(const PartyTurn& turn, const Hit& hit) {
    if (hit.effect == 0) {
        return nullptr;
    }
    return &kit_at(turn, definition_of(hit)).hits[rule_index_of(hit)];
}

Offence reaction_offence(const PartyTurn& turn, EntityId member, Reaction reaction) {
    const Stats& stats = live_stats(turn, member.index);
    return {.level = turn.party.roster[member.index].build.level,
            .mastery = std::max(0.0, stats[Stat::Mastery]),
            .reaction_bonus = reaction_bonus_of(stats, reaction)};
}

void before_hit_lands(PartyTurn& turn, Hit& hit, Row row) {
    // Only now is it known whether this enemy has a weak point.
    if (const HitRule* rule = rule_of(turn, hit); rule != nullptr && !rule->weak_point.empty()) {
        hit.poise_damage = rule->poise * (hit.weak_point ? rule->weak_point_poise : 1.0);
        hit.hitlag = hitlag_of(turn.context, *rule, hit.weak_point);
    }
    if (hit.pricing == DamageFormula::Raw) {
        return;
    }
    if (hit.pricing == DamageFormula::Lunar) {
        hit.offence.reaction_bonus += reaction_bonus_of(live_stats(turn, hit.source.owner.index), hit.source.reaction);
    }
    if (hit.pricing == DamageFormula::Talent || hit.pricing == DamageFormula::Lunar) {
        resonate_before_hit(turn, hit, row);
    }
    if (listens_to(turn.party, TriggerType::BeforeHit)) {
        Payload payload = payload_of(hit);
        payload.offence = &hit.offence;
        raise(turn, TriggerType::BeforeHit, payload, scope_of(turn, hit, row));
    }
    hit.gauge *= std::max(0.0, 1.0 + hit.offence.gauge_bonus);
}

void after_hit_lands(PartyTurn& turn, const Hit& hit, const Landing& landing) {
    RunningAction& action = turn.party.action;
    action.has_hit = action.has_hit || (hit.cast == action.cast && hit.trigger == 0);
    apply_hitlag(turn, hit, landing);
    resonate_after_hit(turn, hit, landing.row);
    if (hit.source.type <= HitType::Charged) {
        roll_attack_energy(turn, hit.source.owner.index);
    }
    const HitRule* rule = rule_of(turn, hit);
    const bool has_effects = rule != nullptr && ((landing.first && !rule->on_hit.empty()) || !rule->on_each.empty());
    if (has_effects || landing.killed || listens_to(turn.party, TriggerType::Hit)) {
        answer_landing(turn, hit, landing, has_effects ? rule : nullptr);
    }
}

bool after_reaction(PartyTurn& turn, const event::Reacted& reaction, const Hit* cause) {
    double prevented = 0.0;
    resonate_with_reaction(turn, reaction);
    raise(turn, TriggerType::Reaction,
          {.actor = reaction.owner.index,
           .kind = std::to_underlying(reaction.reaction),
           .origin = cause != nullptr ? origin_of(*cause) : Origin{},
           .hit = cause,
           .reaction = reaction.reaction,
           .amount = reaction.aura_consumed,
           .prevented = &prevented},
          {.target = reaction.target, .point = reaction.position, .element = reaction.element});
    return prevented == 0.0;
}

}  // namespace campwatch
