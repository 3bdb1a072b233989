#include "core/world/commands.hpp"

#include <algorithm>

#include "core/enemy/spawn.hpp"
#include "core/math/trig.hpp"
#include "core/world/loot.hpp"
#include "core/world/lull.hpp"
#include "core/world/territory.hpp"

namespace campwatch {
namespace {

void queue_strike(Stage& stage, const command::Strike& strike) {
    Offence offence{.level = std::max(1, strike.level), .mastery = strike.mastery};
    if (strike.level == 0 && stage.arena) {
        const Offence member = reaction_offence(*stage.arena, member_on_field(stage.arena->party), Reaction::None);
        offence = {.level = member.level, .mastery = member.mastery};
    }
    offence.multiplier = 1.0;
    offence.stat = strike.damage;
    // A blow on one named enemy comes from the character, which is what it is thrown back from.
    const bool from_character = strike.shape.kind == ShapeKind::Single && stage.arena;
    stage.context.hits.push_back({
        .due = stage.context.now,
        .source = {.owner = {.type = EntityType::Tool, .index = strike.attacker}, .type = HitType::Tool},
        .area = {.shape = strike.shape,
                 .origin = from_character ? stage.arena->party.position : strike.origin,
                 .facing = direction_at(strike.degrees)},
        .target = strike.target,
        .element = strike.element,
        .gauge = strike.gauge,
        .icd = {.tag = strike.icd_tag},
        .blunt = strike.blunt,
        .poise_damage = strike.poise_damage,
        .impulse = strike.impulse,
        .luck = strike.luck,
        .pricing = Pricing::Final,
        .offence = offence,
    });
}

void retune(World& world, const command::Tune& tune, Events& events) {
    set_value(world.tuning, tune.key, tune.value);
    const Shared<Tuned> before = std::exchange(world.tuned, make_tuned(*world.scenario, world.tuning));
    Stage stage(world, events);
    retune_enemies(stage.context, *before, world.enemies);
    if (stage.arena) {
        retune_party(*stage.arena);
    }
    if (stage.context.rules.world.region_reach != before->rules.world.region_reach) {
        check_reach(stage);
    }
}

void set_clock(Stage& stage, Clock clock) {
    clock.unix_seconds = std::min(clock.unix_seconds, limits::last_unix_second) - (stage.world.tick / ticks_per_second);
    stage.world.clock_at_start = clock;
    check_reach(stage);
}

// What a command does to the world and the party, whoever gave it.
void carry_out(World& world, const Command& command, Events& events) {
    if (const auto* tune = std::get_if<command::Tune>(&command)) {
        retune(world, *tune, events);
        return;
    }
    Stage stage(world, events);
    if (stage.arena) {
        apply_to_party(*stage.arena, command);
    }
    std::visit(Overloaded{
                   [&](const command::Strike& strike) { queue_strike(stage, strike); },
                   [&](const command::Interact& /*interact*/) { interact(stage); },
                   [&](const command::Teleport& /*teleport*/) { check_reach(stage); },
                   [&](const command::SetClock& set) { set_clock(stage, {set.unix_seconds, set.utc_offset_seconds}); },
                   [&](const command::AdvanceClock& jump) {
                       const Clock now = clock_of(world);
                       set_clock(stage, {now.unix_seconds + jump.seconds, now.utc_offset_seconds});
                   },
                   [&](const command::SetWorldLevel& set) {
                       if (std::exchange(world.world_level, set.level) != set.level) {
                           spawn_all_camps(stage);
                       }
                   },
                   [](const auto& /*for the party or its drivers*/) {},
               },
               command);
}

void tell_drivers(World& world, const Command& command, Events& events) {
    if (Stage stage(world, events); stage.arena) {
        apply_to_drivers(*stage.arena, world.drivers, command);
    }
}

// Once a person has taken over, the script no longer moves or fights for them.
bool plays_the_character(const Command& command) {
    return std::holds_alternative<command::Teleport>(command) || std::holds_alternative<command::Move>(command) ||
           std::holds_alternative<command::Sprint>(command) || std::holds_alternative<command::Act>(command) ||
           std::holds_alternative<command::Switch>(command);
}

void run_script_step(World& world, const ScriptStep& step, Events& events) {
    if (const auto* walk = std::get_if<WalkTo>(&step.action)) {
        if (Stage stage(world, events); stage.arena) {
            start_walk(*stage.arena, world.drivers, walk->position);
        }
        return;
    }
    const auto& command = std::get<Command>(step.action);
    if (!plays_the_character(command)) {
        apply(world, command, events);
    } else if (world.drivers.driver != Driver::Person) {
        carry_out(world, command, events);
    }
}

}  // namespace

void interact(Stage& stage) {
    World& world = stage.world;
    if (world.party && !claim_blossom(stage)) {
        interact_with_puzzles(stage.context, world.puzzles, world.party->position, world.loot.bag,
                              world.loot.adventure_exp);
    }
}

void apply(World& world, const Command& command, Events& events) {
    end_lull(world);
    tell_drivers(world, command, events);
    carry_out(world, command, events);
}

void run_script(World& world, Events& events) {
    const std::vector<ScriptStep>& script = world.scenario->script;
    while (world.drivers.next_script_step < script.size() && script[world.drivers.next_script_step].at <= world.tick) {
        run_script_step(world, script[world.drivers.next_script_step++], events);
    }
}

}  // namespace campwatch
