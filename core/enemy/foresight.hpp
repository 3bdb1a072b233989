#pragma once

#include "core/enemy/exits.hpp"

// Where and when an enemy's running move will strike. The ground's telegraphs and the pilot both read this, and it
// places hits with the code that makes them.
namespace campwatch {

struct ForeseenStrike {
    Delivery delivery = Delivery::Swing;
    Area area;             // a direct strike gives its reach, and a missile its path
    double scatter = 0.0;  // it may land this far from there
    bool follows = false;  // it will be aimed afresh before then
    Tick made_at = 0;      // from then on it is a `Missile` or a `Hazard`, unless it lands at once
    Tick lands_at = 0;
    Label label = no_label;
    Element element = Element::Physical;
    double poise_damage = 0.0;
    std::uint8_t impulse = 0;
    bool lingers = false;
    double speed = 0.0;  // of a missile
};

inline constexpr std::size_t most_foreseen_strikes = 24;
using ForeseenStrikes = SmallList<ForeseenStrike, most_foreseen_strikes>;

// What an onlooker is warned of: the strikes still to come, unless it is invisible. An inspector sees the whole move.
enum class Foresight : std::uint8_t { Warnings, WholeMove };

// As many as fit. Formulas are judged as things stand, with every roll at its mean.
ForeseenStrikes foresee_strikes(const Situation& situation, Row row, Foresight foresight = Foresight::Warnings);

// The frames of its running move on which it makes hits, past and to come, in order. A move without any has frame 0.
using BlowFrames = SmallList<Tick, most_foreseen_strikes>;
BlowFrames frames_of_blows(const Situation& situation, Row row);

}  // namespace campwatch
