#include "core/puzzle/monuments.hpp"

#include "core/elements/reaction_hits.hpp"

namespace campwatch {
namespace {

// One monument, with all that a rule needs of it.
struct Stone {
    const Context& context;
    const MonumentSetup& setup;
    Monument& monument;
    event::PuzzleChanged note;  // names it in an event
};

Stone stone_of(const Context& context, const Puzzles& puzzles, LivePuzzle& live, std::uint32_t piece) {
    const PuzzleState state = puzzles.states[live.puzzle];
    return {.context = context,
            .setup = context.scenario.puzzles[live.puzzle].monuments[piece],
            .monument = live.monuments[piece],
            .note = {.puzzle = live.puzzle, .from = state, .to = state, .piece = piece}};
}

void offer_element(Stone stone, Element element, Reaction reaction) {
    if (element == stone.setup.element && std::exchange(stone.monument.lit_at, stone.context.now) == never) {
        stone.note.cause = PuzzleCause::MonumentLit;
        stone.note.reaction = reaction;
        emit(stone.context, stone.note);
    }
}

ReactionSite site_of(const Stone& stone, const ReactionOwner& owner) {
    return {.owner = owner, .position = stone.setup.position, .now = stone.context.now};
}

// The monument feels the element that the reaction's damage is dealt in, and an area goes on to its neighbours.
void set_off(const Stone& stone, Reaction reaction, Element element, const ReactionOwner& owner, bool spreads) {
    const Hit hit = reaction_hit(reaction, element, site_of(stone, owner), stone.context.rules);
    offer_element(stone, hit.element, reaction);
    if (spreads && hit.area.shape.kind != ShapeKind::Single) {
        stone.context.hits.push_back(hit);
    }
}

void follow_reaction(const Stone& stone, const Fired& fired, const ReactionOwner& owner) {
    const Context& context = stone.context;
    const EntityId id = puzzle_id(stone.note.puzzle);
    emit(context, event::Reacted{.owner = owner.id,
                                 .target = id,
                                 .position = stone.setup.position,
                                 .reaction = fired.reaction,
                                 .element = fired.element,
                                 .trigger_gauge = fired.trigger_gauge,
                                 .aura_consumed = fired.aura_consumed,
                                 .gate = fired.gate});
    const Reaction reaction = fired.reaction;
    if (reaction == Reaction::Overloaded || reaction == Reaction::Superconduct || reaction == Reaction::Swirl ||
        reaction == Reaction::ElectroCharged || reaction == Reaction::Burning) {
        set_off(stone, reaction, fired.element, owner, fired.deals_damage);
    }
    if (reaction == Reaction::Swirl && fired.deals_damage) {
        context.hits.emplace_back(swirl_spread_hit(fired, site_of(stone, owner), context.rules)).spared = id;
    }
}

void strike_stone(const Stone& stone, const Hit& hit) {
    const Context& context = stone.context;
    ElementalState& auras = stone.monument.auras;
    const ReactionOwner owner = owner_of(hit.source.owner, hit.offence);
    offer_element(stone, hit.element, hit.source.reaction);
    if (const std::optional<Fired> shattered = shatter(auras, hit, context.now, context.rules)) {
        follow_reaction(stone, *shattered, owner);
    }
    // A monument knows no internal cooldown but that of Burning's own Pyro.
    if (hit.icd.tag == burning_icd_tag && !count_hit(stone.monument.memory, hit, context.now, context.rules).applies) {
        return;
    }
    for (const Fired& fired :
         react(auras, {.element = hit.element, .gauge = hit.gauge, .owner = owner}, context.now, context.rules)) {
        follow_reaction(stone, fired, owner);
    }
}

void run_stone(Stone stone) {
    const Context& context = stone.context;
    Monument& monument = stone.monument;
    if (const auto owner = burning_tick_due(monument.auras, context.now, context.rules)) {
        set_off(stone, Reaction::Burning, Element::Pyro, *owner, true);
    }
    decay(monument.auras, context.rules);
    const bool first_tick = context.now - monument.auras.charged_since == context.rules.reaction.electro_charged_delay;
    if (run_electro_charged(monument.auras, context.now, context.rules) || first_tick) {
        offer_element(stone, Element::Electro, Reaction::ElectroCharged);
        note_electro_charged_damage(monument.auras, context.now, context.rules);
    }
    const Tick lit_for = context.now - monument.lit_at;
    if (stone.setup.timed && lit_for >= context.rules.puzzle.monument_lit_time) {
        monument.lit_at = never;
        stone.note.cause = PuzzleCause::MonumentOut;
        stone.note.value = to_seconds(lit_for);
        stone.note.limit = to_seconds(context.rules.puzzle.monument_lit_time);
        emit(context, stone.note);
    }
}

}  // namespace

void run_puzzle_timers(const Context& context, Puzzles& puzzles) {
    for (LivePuzzle& live : puzzles.live) {
        for (std::uint32_t piece = 0; piece < live.monuments.size(); ++piece) {
            run_stone(stone_of(context, puzzles, live, piece));
        }
    }
}

void hit_monuments(const Context& context, Puzzles& puzzles, const Hit& hit) {
    const double radius = context.rules.puzzle.monument_radius;
    for (const PuzzleSpot& spot : spots_near(puzzles, centre_of(hit.area), extent_of(hit.area.shape) + radius)) {
        const bool spared = hit.spared == puzzle_id(spot.puzzle) && hit.area.origin == spot.position;
        if (spot.type == SpotType::Monument && !spared && !is_solved(puzzles, spot.puzzle) &&
            touches(hit.area, spot.position, radius)) {
            strike_stone(stone_of(context, puzzles, make_live(puzzles, context.scenario, spot.puzzle), spot.piece),
                         hit);
        }
    }
}

bool settle_monuments(const Context& context, LivePuzzle& live) {
    bool stirring = false;
    for (Monument& monument : live.monuments) {
        settle(monument.auras, context.rules);
        stirring = stirring || monument.lit_at != never || !is_inert(monument.auras, context.now, context.rules) ||
                   !is_inert(monument.memory, context.now);
    }
    return stirring;
}

}  // namespace campwatch
