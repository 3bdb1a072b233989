#pragma once

#include <array>
#include <string_view>

namespace campwatch {

// The rules in which an old edition differs from the latest. Its manifest names the flags that it sets.
struct Compat {
    bool no_hitlag = false;
    bool uniform_dash = false;  // every body type dashes and jumps in the same frames, and falls as slowly as it rises
    bool no_attack_energy = false;          // normal and charged attacks give none
    bool resonance_particle_flies = false;  // High Voltage's takes as long as any other
    bool hits_in_queue_order = false;       // whatever their `queued_at`
    bool switch_after_hits = false;         // the newcomer arrives after that tick's hits
    bool closed_intervals = false;          // a rotation's `interval=200,201` may also wait 201 frames
    bool sprint_savings_stack = false;      // those in two members' `team_stats`
    bool stale_electro_charged = false;     // see `update_electro_charged`
    bool script_overrules_person = false;   // its `driver`, `rotation`, `target` and `interact` steps still run
    bool no_statue_revival = false;         // a statue revives only a whole team that has fallen
    bool shred_before_hit = false;          // Enduring Rock's counts for the hit that causes it
    bool crowds_follow_order = false;       // the order of the grid, which far bodies change, decides ties and rounding
    bool unflinching_party = false;         // no hit staggers or is evaded, and Freeze does not hold the character
    bool plain_pilot = false;     // it only sidesteps windups and ranks no shield breakers, and a rotation never dodges
    bool open_ground = false;     // enemies walk through water and constructs, and the pilot follows a shore by feel
    bool first_language = false;  // a rotation's fields, keys and delays are release 1's; see docs/rotations.md
    bool no_dash_lockout = false;        // any number of dashes may follow each other
    bool any_hit_staggers = false;       // an enemy whose poise is broken, whatever its impulse
    bool levels_end_at_90 = false;       // a file may give no higher one, and an import lowers it
    bool replaced_stats_linger = false;  // see `put_status`
};

struct CompatFlag {
    std::string_view name;
    bool Compat::* flag = nullptr;
};

inline constexpr auto compat_flags = std::to_array<CompatFlag>({
    {"no_hitlag", &Compat::no_hitlag},
    {"shred_before_hit", &Compat::shred_before_hit},
    {"stale_electro_charged", &Compat::stale_electro_charged},
    {"sprint_savings_stack", &Compat::sprint_savings_stack},
    {"script_overrules_person", &Compat::script_overrules_person},
    {"uniform_dash", &Compat::uniform_dash},
    {"no_attack_energy", &Compat::no_attack_energy},
    {"resonance_particle_flies", &Compat::resonance_particle_flies},
    {"hits_in_queue_order", &Compat::hits_in_queue_order},
    {"switch_after_hits", &Compat::switch_after_hits},
    {"closed_intervals", &Compat::closed_intervals},
    {"no_statue_revival", &Compat::no_statue_revival},
    {"crowds_follow_order", &Compat::crowds_follow_order},
    {"unflinching_party", &Compat::unflinching_party},
    {"plain_pilot", &Compat::plain_pilot},
    {"open_ground", &Compat::open_ground},
    {"first_language", &Compat::first_language},
    {"no_dash_lockout", &Compat::no_dash_lockout},
    {"any_hit_staggers", &Compat::any_hit_staggers},
    {"levels_end_at_90", &Compat::levels_end_at_90},
    {"replaced_stats_linger", &Compat::replaced_stats_linger},
});

}  // namespace campwatch
