#include <algorithm>
#include <array>

#include "core/math/trig.hpp"
#include "core/party/mechanics.hpp"

// Making a kit's hits, and what follows when a member's hit lands or reacts.
namespace campwatch {
namespace {

// `Hit::effect` holds the kit and, counted from 1, its hit.
constexpr unsigned kit_shift = 16;
constexpr std::uint32_t hit_mask = (1U << kit_shift) - 1;

Placement place_on_target(Arena& arena, const Scope& scope, std::optional<double> range) {
    const Party& party = arena.party;
    const Rules& rules = arena.context.rules;
    const auto row = scope.point ? find_row(arena.enemies, scope.target) : primary_target(party, arena.enemies, rules);
    Vec2 point = scope.point.value_or(party.mark.value_or(party.position + (party.facing * rules.kit.blind_range)));
    point = row ? arena.enemies.bodies[*row].position : point;
    const Vec2 facing = direction_to(party.position, point);
    if (range && distance(party.position, point) > *range + (row ? arena.enemies.bodies[*row].radius : 0.0)) {
        return {.area = {.origin = party.position + (facing * *range), .facing = facing}};
    }
    return {.area = {.origin = point, .facing = facing}, .target = row ? id_of(arena.enemies, *row) : EntityId{}};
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
    const double for_type = type <= HitType::Burst ? stats[by_type[std::to_underlying(type)]] : 0.0;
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
    });
    const auto found = std::ranges::find(bonuses, reaction, &std::pair<Reaction, Stat>::first);
    return found == bonuses.end() ? 0.0 : stats[found->second];
}

// Only a sword's, claymore's or polearm's own blows take an infusion.
Element element_of(const Arena& arena, const HitRule& rule, std::uint32_t owner) {
    const Party& party = arena.party;
    if (rule.element != Element::Physical || rule.type > HitType::Charged) {
        return rule.element;
    }
    Element element = Element::Physical;
    for (const Status& status : party.statuses) {
        if (status.infusion != Element::Physical && (!status.holder || status.holder.index == owner)) {
            element = status.infusion;
        }
    }
    const auto& characters = arena.context.scenario.catalog->characters;
    return element != Element::Physical && characters[party.roster[owner].build.character].weapon <= WeaponType::Polearm
               ? element
               : Element::Physical;
}

Occasion occasion_of(const Arena& arena, const Hit& hit, Row row) {
    return {.scope = {.owner = hit.source.owner.index,
                      .kit = static_cast<std::uint16_t>(hit.effect >> kit_shift),
                      .cast = hit.cast,
                      .target = id_of(arena.enemies, row),
                      .point = arena.enemies.bodies[row].position,
                      .element = hit.element}};
}

void charge_high_voltage(Arena& arena, const event::Reacted& reaction) {
    constexpr std::array charging{Reaction::Superconduct, Reaction::Overloaded, Reaction::ElectroCharged,
                                  Reaction::Quicken,      Reaction::Aggravate,  Reaction::Hyperbloom};
    const Tick now = arena.context.now;
    if (std::ranges::count(charging, reaction.reaction) > 0 &&
        now - arena.party.high_voltage_at >= arena.context.rules.resonance.particle_cooldown) {
        arena.party.high_voltage_at = now;
        send_energy(arena, reaction.position, Element::Electro, 1, 0);
    }
}

void grow_greenery(Arena& arena, const event::Reacted& reaction) {
    constexpr std::array first{Reaction::Burning, Reaction::Quicken, Reaction::Bloom};
    constexpr std::array second{Reaction::Aggravate, Reaction::Spread, Reaction::Hyperbloom, Reaction::Burgeon};
    const bool is_first = std::ranges::count(first, reaction.reaction) > 0;
    if (is_first || std::ranges::count(second, reaction.reaction) > 0) {
        const ResonanceRules& rules = arena.context.rules.resonance;
        const Tick now = arena.context.now;
        put_status(
            arena,
            {.label = arena.context.scenario.catalog->greenery_labels[is_first ? 0 : 1],
             .owner = reaction.owner.index,
             .since = now,
             .until = now + rules.mastery_time,
             .lines = {{Stat::Mastery, is_first ? rules.first_reaction_mastery : rules.second_reaction_mastery}}});
    }
}

}  // namespace

Placement placement_of(Arena& arena, Anchor anchor, const Scope& scope, std::optional<double> range) {
    const Party& party = arena.party;
    if (anchor == Anchor::Target) {
        return place_on_target(arena, scope, range);
    }
    if (const Summon* summon = anchor == Anchor::Summon ? find_summon(party, scope.summon) : nullptr) {
        return {.area = summon->area};
    }
    // What an off-field member does must not turn the one who is running elsewhere.
    if (party.body.motion == Motion::Act || party.body.motion == Motion::Idle) {
        face_target(arena);
    }
    return {.area = {.origin = party.position, .facing = party.facing}};
}

void queue_kit_hit(Arena& arena, const Effect& effect, const Occasion& occasion) {
    const Scope& scope = occasion.scope;
    const Kit& kit = kit_at(arena, scope.kit);
    const HitRule& rule = kit.hits[effect.subject];
    const Summon* summon = find_summon(arena.party, scope.summon);
    if (rule.absorbed && (summon == nullptr || summon->absorbed == Element::Physical)) {
        return;
    }
    const Element element = rule.absorbed ? summon->absorbed : element_of(arena, rule, scope.owner);
    const Member& owner = arena.party.roster[scope.owner];
    const Stats& stats = summon != nullptr && kit.summons[summon->rule].snapshots ? summon->snapshot : owner.stats;
    Placement placement = placement_of(arena, rule.anchor, scope, rule.range);
    placement.area.shape = rule.shape;
    if (rule.scatter_most > 0.0) {
        const Vec2 direction = direction_at(draw_between(arena.party.rolls, 0.0, 360.0));
        placement.area.origin += direction * draw_between(arena.party.rolls, rule.scatter_least, rule.scatter_most);
        placement.target = {};
    }
    const double multiplier = evaluate(arena, rule.multiplier, occasion) * rule.damage_factor;
    const double crit_rate = stats[Stat::CritRate] + evaluate(arena, rule.crit_rate, occasion);
    arena.context.hits.push_back({
        .due = arena.context.now + effect.flight,
        .source = {.owner = member_id(scope.owner), .type = rule.type, .label = rule.label, .scaling = rule.scaling},
        .area = placement.area,
        .target = placement.target,
        .element = element,
        .gauge = element != rule.element && rule.gauge == 0.0 ? arena.context.rules.kit.infusion_gauge : rule.gauge,
        .icd = rule.icd,
        .blunt = rule.blunt,
        .poise_damage = rule.poise,
        .impulse = rule.impulse,
        .pulls = rule.pulls,
        .offence = {.level = owner.build.level,
                    .multiplier = multiplier,
                    .stat = scaled_stat(stats, rule.scaling),
                    .damage_bonus = damage_bonus_of(stats, element, rule.type),
                    .crit_rate = crit_rate,
                    .crit_damage = stats[Stat::CritDamage],
                    .mastery = std::max(0.0, stats[Stat::Mastery])},
        .effect = (std::uint32_t{scope.kit} << kit_shift) | (effect.subject + 1U),
        .cast = scope.cast,
    });
}

// Null for a hit that no kit made, such as a reaction's.
const HitRule* rule_of(const Arena& arena, const Hit& hit) {
    if (hit.effect == 0 || hit.source.type == HitType::Reaction) {
        return nullptr;
    }
    return &kit_at(arena, static_cast<std::uint16_t>(hit.effect >> kit_shift)).hits[(hit.effect & hit_mask) - 1];
}

Offence reaction_offence(const Arena& arena, EntityId member, Reaction reaction) {
    const Member& owner = arena.party.roster[member.index];
    return {.level = owner.build.level,
            .mastery = std::max(0.0, owner.stats[Stat::Mastery]),
            .reaction_bonus = reaction_bonus_of(owner.stats, reaction)};
}

void before_hit_lands(Arena& arena, Hit& hit, Row row) {
    const Party& party = arena.party;
    const ResonanceRules& rules = arena.context.rules.resonance;
    const Tick now = arena.context.now;
    if (hit.pricing != Pricing::Talent) {
        return;
    }
    // A shield protects only the member on the field.
    if (!party.shields.empty() && hit.source.owner.index == party.on_field &&
        resonates(party, Resonance::EnduringRock)) {
        hit.offence.damage_bonus += rules.shielded_damage;
        put_debuff(arena.enemies, row,
                   {.label = enduring_rock_label,
                    .weakness = Weakness::Resistance,
                    .element = Element::Geo,
                    .amount = rules.geo_shred,
                    .until = now + rules.geo_shred_time},
                   now);
    }
    if (resonates(party, Resonance::ShatteringIce) &&
        (aura_on(arena.enemies, row, Aura::Cryo) > 0.0 || aura_on(arena.enemies, row, Aura::Frozen) > 0.0)) {
        hit.offence.crit_rate += rules.crit_rate;
    }
    if (is_answered(party, Cue::BeforeHit)) {
        Occasion occasion = occasion_of(arena, hit, row);
        occasion.hit = &hit;
        cue_triggers(arena, Cue::BeforeHit, hit.source.owner.index, std::to_underlying(hit.source.type), occasion);
    }
}

void after_hit_lands(Arena& arena, const Hit& hit, const Landing& landing) {
    const HitRule* rule = rule_of(arena, hit);
    const bool has_effects = rule != nullptr && !(rule->on_hit.empty() && rule->on_each.empty());
    if (!has_effects && !is_answered(arena.party, Cue::Hit)) {
        return;
    }
    Occasion occasion = occasion_of(arena, hit, landing.row);
    occasion.landing = &landing;
    if (has_effects) {
        if (landing.first) {
            run_effects(arena, rule->on_hit, occasion);
        }
        run_effects(arena, rule->on_each, occasion);
    }
    cue_triggers(arena, Cue::Hit, occasion.scope.owner, std::to_underlying(hit.source.type), occasion);
}

void after_reaction(Arena& arena, const event::Reacted& reaction) {
    if (resonates(arena.party, Resonance::HighVoltage)) {
        charge_high_voltage(arena, reaction);
    }
    if (resonates(arena.party, Resonance::SprawlingGreenery)) {
        grow_greenery(arena, reaction);
    }
    cue_triggers(arena, Cue::Reaction, reaction.owner.index, std::to_underlying(reaction.reaction),
                 {.scope = {.target = reaction.target, .point = reaction.position, .element = reaction.element}});
}

}  // namespace campwatch
