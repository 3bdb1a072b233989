#include "core/enemy/foresight.hpp"

#include <algorithm>

#include "core/enemy/facts.hpp"
#include "core/enemy/postures.hpp"
#include "core/enemy/travel.hpp"

namespace campwatch {
namespace {

// Walks a move's effects as the runner will, and notes the hits.
class Lookout {
public:
    Lookout(const Outlook& outlook, Foresight foresight)
        : outlook_(&outlook),
          facts_(outlook),
          move_(&latest_move(outlook)),
          frame_(frame_of_move(*outlook.mind, *move_)),
          foresight_(foresight) {}

    void look_through(const Effects& effects, const Invocation& invocation, Tick frame, bool aims_afresh) {
        for (const std::uint16_t index : effects) {
            const Effect& effect = outlook_->kind.move_set.effects[index];
            const Timing& timing = effect.timing;
            Invocation own = invocation;
            Tick at = frame + timing.at + evaluate_ticks(facts_, timing.delay, own);
            for (std::int32_t round = 0; (timing.times == 0 || round < timing.times) && has_room(); ++round) {
                own.scope.round = timing.times == 1 ? own.scope.round : round;
                if (at > move_->recovery_time || !holds(facts_, timing.lasts_while, own)) {
                    break;
                }
                look_at(effect, own, at, aims_afresh || (effect.selection.pick == Pick::Primary && at > frame_));
                at += timing.every.empty() ? 0 : std::max(1, evaluate_ticks(facts_, timing.every, own));
            }
        }
    }

    // One of these two is set.
    ForeseenStrikes* strikes = nullptr;
    BlowFrames* blows = nullptr;

private:
    bool has_room() { return (strikes == nullptr || !strikes->full()) && --looks_left_ > 0; }

    void look_at(const Effect& effect, Invocation invocation, Tick frame, bool aims_afresh) {
        if (!holds(facts_, effect.condition, invocation)) {
            look_through(effect.otherwise, invocation, frame, aims_afresh);
            return;
        }
        assign_locals(facts_, effect.locals, invocation);
        if (effect.verb == Verb::Hit && blows != nullptr) {
            if (!blows->full() && !std::ranges::contains(*blows, frame)) {
                blows->push_back(frame);
            }
        } else if (effect.verb == Verb::Hit && (frame > frame_ || foresight_ == Foresight::WholeMove)) {
            note(effect, invocation, frame, aims_afresh);
        } else if (effect.verb == Verb::Run) {
            look_through(outlook_->kind.move_set.routines[effect.subject].effects, invocation, frame, aims_afresh);
        }
        look_through(effect.then, invocation, frame, aims_afresh);
    }

    void note(const Effect& effect, const Invocation& invocation, Tick frame, bool aims_afresh) {
        const HitRule& rule = outlook_->kind.move_set.hits[effect.subject];
        Body body = body_on_frame(*outlook_, frame);
        Vec2 aim = outlook_->enemies.errands[outlook_->row].aim;
        if (aims_afresh && outlook_->target != nullptr) {
            aim = outlook_->target->position;
            body.facing = direction_to(body.position, aim, body.facing);
        }
        const Launch launch = launch_of_hit(facts_, effect, invocation, rule, body, aim);
        const Tick made_at = std::max(outlook_->now, outlook_->mind->paused_until) + frame - frame_;
        strikes->push_back({.delivery = launch.delivery,
                            .area = launch.area,
                            .scatter = rule.scatter.most,
                            .follows = aims_afresh || move_->tracks > frame_,
                            .made_at = made_at,
                            .lands_at = made_at + launch.flight,
                            .label = rule.label,
                            .element = rule.element,
                            .poise_damage = rule.poise,
                            .impulse = rule.impulse,
                            .lingers = rule.carrier.lasts > 0,
                            .speed = rule.carrier.speed});
    }

    const Outlook* outlook_;
    EnemyFacts facts_;
    const MoveRule* move_;
    Tick frame_;
    Foresight foresight_;
    int looks_left_ = 256;  // routines may run each other
};

}  // namespace

BlowFrames frames_of_blows(const Situation& situation, Row row) {
    const Outlook outlook = outlook_of(situation, row);
    Lookout lookout(outlook, Foresight::WholeMove);
    BlowFrames blows;
    lookout.blows = &blows;
    if (outlook.kind.scripted) {
        lookout.look_through(latest_move(outlook).timeline, {}, 0, false);
    }
    if (blows.empty()) {
        blows.push_back(0);
    }
    std::ranges::sort(blows);
    return blows;
}

ForeseenStrikes foresee_strikes(const Situation& situation, Row row, Foresight foresight) {
    ForeseenStrikes strikes;
    const Enemies& enemies = situation.enemies;
    const Mind& mind = enemies.minds[row];
    if (!is_in_move(mind) || (foresight == Foresight::Warnings && posture_of(enemies, row).invisible.value_or(false))) {
        return strikes;
    }
    const Outlook outlook = outlook_of(situation, row);
    const MoveRule& move = latest_move(outlook);
    if (outlook.kind.scripted) {
        Lookout lookout(outlook, foresight);
        lookout.strikes = &strikes;
        lookout.look_through(move.timeline, {}, 0, false);
    } else if (mind.state == EnemyState::Windup) {
        const Tick lands_at = situation.now - frame_of_move(mind, move);
        strikes.push_back({.delivery = move.strike->delivery,
                           .area = area_of_attack(*move.strike, enemies.bodies[row], enemies.errands[row].aim),
                           .follows = move.tracks.has_value(),
                           .made_at = lands_at,
                           .lands_at = lands_at,
                           .label = move.label,
                           .element = move.strike->element,
                           .speed = move.strike->speed});
    }
    return strikes;
}

}  // namespace campwatch
