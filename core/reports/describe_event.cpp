#include "core/reports/describe.hpp"
#include "core/reports/encounter_report.hpp"
#include "core/reports/event_types.hpp"
#include "core/reports/limit_report.hpp"
#include "core/reports/party_report.hpp"
#include "core/reports/puzzle_report.hpp"
#include "core/reports/words.hpp"

namespace campwatch {
namespace {

// Writes one event of each type as a line of a log.
struct EventWords {
    std::string& out;
    const World& world;

    template <class... Parts>
    void say(const Parts&... parts) const {
        (put(parts), ...);
    }

    void put(const auto& part) const { append_word(out, part); }
    void put(EntityId id) const {
        id.type == EntityType::Enemy ? describe_key(out, world, id) : describe_entity(out, world, id);
    }
    void put(const HitSource& source) const {
        if (source.type == HitType::Tool) {
            say(source.owner == barrel_id ? "A barrel's blast" : "A strike");
            return;
        }
        say(source.owner, "'s ");
        describe_source(out, world, source);
    }

    void count(std::int64_t number, std::string_view noun) const {
        say(Rounded{static_cast<double>(number)}, " ", noun, number == 1 ? "" : "s");
    }

    void operator()(const event::StateChanged& change) const {
        say(change.enemy, ": ", name_of(change.transition.from), " → ", name_of(change.transition.to), " (");
        describe_transition(out, world, change.transition);
        say(")");
    }

    void operator()(const event::AreaStruck& struck) const {
        say(struck.source, " comes down at ", Padded{struck.area.origin.x}, ", ", Padded{struck.area.origin.y});
    }

    void operator()(const event::Damaged& hit) const {
        if (hit.application == Application::Missed) {
            say(hit.source, " misses ", hit.target);
            return;
        }
        say(hit.source, " hits ", hit.target, " for ", Rounded{hit.amount}, " ", title_of(hit.element));
        const std::size_t start = out.size();
        const auto note = [&](std::string_view text) { say(out.size() == start ? " (" : ", ", text); };
        if (hit.crit) {
            note("crit");
        }
        if (hit.boost != Reaction::None) {
            note(title_of(hit.boost));
        }
        if (hit.gate != Gate::Open) {
            note(title_of(hit.gate));
        }
        if (hit.application != Application::NoGauge && hit.application != Application::Applied) {
            note(hit.application == Application::InternalCooldown ? "no element: " : "");
            describe_application(out, hit);
        }
        say(out.size() == start ? "" : ")");
    }

    void operator()(const event::Reacted& reacted) const {
        const bool carries = reacted.reaction == Reaction::Swirl || reacted.reaction == Reaction::Crystallize;
        say(carries ? title_of(reacted.element) : "", carries ? " " : "", title_of(reacted.reaction), " on ",
            reacted.target, " by ", reacted.owner);
        if (reacted.aura_consumed > 0.0) {
            say(", using ", Rounded{reacted.aura_consumed, 2}, " U of aura");
        }
        if (reacted.gate != Gate::Open) {
            say(" (no damage: ", title_of(reacted.gate), ")");
        }
    }

    void operator()(const event::PoiseBroken& broken) const { say(broken.enemy, "'s poise is broken by ", broken.by); }

    void operator()(const event::ShieldBroken& broken) const {
        say(broken.enemy, "'s ", title_of(broken.element), " shield breaks");
    }

    void operator()(const event::Struck& struck) const {
        say(HitSource{.owner = struck.enemy, .type = HitType::EnemyStrike, .label = struck.attack});
        if (struck.landed) {
            say(" lands on ", struck.target);
        } else if (struck.target) {
            say(" misses ", struck.target, " (target at ", Padded{struck.distance}, " m, reach ", Padded{struck.reach},
                " m)");
        } else {
            say(" finds nobody");
        }
    }

    void operator()(const event::MoveStarted& started) const {
        const Label label = move_set_of(world, started.enemy).moves[started.move].label;
        say(HitSource{.owner = started.enemy, .type = HitType::EnemyStrike, .label = label}, " begins (");
        describe_move_reason(out, started);
        say(")");
    }

    void operator()(const event::StanceTaken& taken) const {
        const Label label = move_set_of(world, taken.enemy).stances[taken.stance].label;
        say(taken.enemy, " takes the stance ", world.scenario->catalog->labels[label]);
    }

    void operator()(const event::EnemyShieldChanged& turned) const {
        const Label label = move_set_of(world, turned.enemy).shields[turned.shield].label;
        say(turned.enemy, "'s ",
            label == no_label ? "shield" : std::string_view(world.scenario->catalog->labels[label]),
            turned.change == ShieldChange::Ended ? " has " : " is ",
            shield_change_names[std::to_underlying(turned.change)]);
    }

    void operator()(const event::Spawned& spawned) const {
        if (spawned.summoner) {
            say(spawned.summoner, " summons ", spawned.enemy);
            return;
        }
        say(spawned.enemy, " arrives (");
        describe_spawn_reason(out, world, spawned);
        say(")");
    }

    void operator()(const event::ArenaChanged& change) const { describe_arena_event(out, world, change); }

    void operator()(const event::EnergyDropped& energy) const {
        say(energy.enemy, " drops ");
        if (energy.particles > 0) {
            count(energy.particles, "particle");
        }
        if (energy.orbs > 0) {
            say(energy.particles > 0 ? " and " : "");
            count(energy.orbs, "orb");
        }
        say(" of ", energy.element == Element::Physical ? "clear" : title_of(energy.element), " energy");
        energy.hp_share > 0.0 ? say(" at ", Rounded{energy.hp_share * 100.0}, "% health") : say(" as it dies");
    }

    void operator()(const event::Defeated& defeated) const {
        say(defeated.enemy, " is gone");
        if (defeated.mora > 0 || defeated.exp > 0 || defeated.materials > 0) {
            say(", leaving ", Rounded{static_cast<double>(defeated.mora)}, " Mora, ",
                Rounded{static_cast<double>(defeated.exp)}, " EXP and ");
            count(defeated.materials, "material");
        }
    }

    void operator()(const event::PickedUp& picked) const {
        const std::vector<Item>& items = world.scenario->catalog->items;
        const auto item = std::ranges::find(items, picked.item, &Item::id);
        say("Picked up ", item == items.end() ? "an item" : std::string_view(item->name), " × ",
            Rounded{static_cast<double>(picked.count)});
    }

    void operator()(const event::BlossomClaimed& claimed) const {
        say("Claimed ", claimed.boss, "'s blossom: ", Rounded{static_cast<double>(claimed.mora)}, " Mora and ",
            Rounded{static_cast<double>(claimed.adventure_exp)}, " Adventure EXP");
    }

    void operator()(const event::RegionChanged& change) const {
        say(world.scenario->regions[change.region].name, change.loaded ? " comes into reach (" : " leaves reach (",
            Rounded{change.distance}, " m away, reach ", Rounded{change.reach}, " m)");
    }

    void operator()(const PartyEvent& event) const { describe_party_event(out, world, event); }
    void operator()(const event::PuzzleChanged& change) const { describe_puzzle_event(out, world, change); }
    void operator()(const event::LimitReached& limit) const { describe_limit(out, world, limit); }
    void operator()(const event::DriverChanged& change) const {
        change.driver == Driver::Person ? say("A person takes over")
                                        : say("The ", name_of(change.driver), " takes over");
    }
};

}  // namespace

void describe_event(std::string& out, const World& world, const Event& event) {
    std::visit(EventWords{out, world}, event.body);
}

std::string_view type_of(const Event& event) {
    const auto* of_party = std::get_if<PartyEvent>(&event.body);
    return of_party != nullptr ? type_of(*of_party) : world_event_types[event.body.index()];
}

EntityId subject_of(const Event& event) {
    const auto subject = [](const auto& body) -> EntityId {
        if constexpr (requires { body.enemy; }) {
            return body.enemy;
        } else if constexpr (requires { body.target; }) {
            return body.target;
        } else if constexpr (requires { body.member; }) {
            return body.member;
        } else if constexpr (requires { body.holder; }) {
            return body.holder;
        } else if constexpr (requires { body.boss; }) {
            return body.boss;
        } else if constexpr (requires { body.puzzle; }) {
            return puzzle_id(body.puzzle);
        } else {
            return {};
        }
    };
    const auto* of_party = std::get_if<PartyEvent>(&event.body);
    return of_party != nullptr ? std::visit(subject, *of_party) : std::visit(subject, event.body);
}

}  // namespace campwatch
