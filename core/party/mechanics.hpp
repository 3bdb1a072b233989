#pragma once

#include "core/party/hooks.hpp"
#include "core/party/moves.hpp"
#include "core/script/runner.hpp"

// What the files of this folder share. `member` is a place in the roster.
namespace campwatch {

inline constexpr std::size_t most_summons = 128;
inline constexpr std::size_t most_particles = 1024;

inline const Kit& kit_at(const PartyTurn& turn, std::uint16_t kit) { return *turn.context.tuned.kits[kit]; }

inline void announce(const PartyTurn& turn, const PartyEvent& event) { emit(turn.context, event); }

// facts.cpp. It changes nothing: stats are as last worked out, and every roll is its mean.
class PartyFacts final : public Facts {
public:
    explicit PartyFacts(const PartyView& of_party, const Enemies* of_enemies = nullptr)
        : Facts(of_party.now, nullptr), view_(of_party), enemies_(of_enemies) {}

    [[nodiscard]] double fact(const Term& term, const Invocation& invocation) const override;

private:
    PartyView view_;
    const Enemies* enemies_;
};

// side.cpp
class PartySide final : public Side {
public:
    explicit PartySide(PartyTurn& of_tick)
        : Side(of_tick.context, of_tick.party.scripts, EntityType::Member),
          turn(of_tick),
          facts_(view_of(of_tick), &of_tick.enemies) {}

    [[nodiscard]] double fact(const Term& term, const Invocation& invocation) const override;
    [[nodiscard]] const Definition& definition(std::uint16_t index) const override { return kit_at(turn, index); }
    Actor& actor(std::uint32_t owner) override { return turn.party.roster[owner].actor; }
    [[nodiscard]] EntityId clock_holder(TimeOf clock, const Scope& scope) const override;
    [[nodiscard]] Tick paused_until(EntityId holder) const override;
    [[nodiscard]] bool is_running_move(const Scope& scope) const override;
    [[nodiscard]] std::uint32_t newest_summon(StatusId id, std::uint32_t owner) const override;
    [[nodiscard]] bool summon_lasts(std::uint32_t serial) const override;
    [[nodiscard]] Element absorbed_by(std::uint32_t serial) const override;
    std::uint32_t place_summon(const Effect& effect, const Invocation& invocation) override;
    void list_candidates(const Selection& selection, const Scope& scope, std::vector<Candidate>& out) override;
    void turn_to_target(const Scope& scope) override;
    void share(const VariableRule& rule, double value, Who who, const Scope& scope) override;
    void carry_out(const Effect& effect, const Invocation& invocation) override;

    PartyTurn& turn;

private:
    PartyFacts facts_;
};

inline bool listens_to(const Party& party, TriggerType type) {
    return (party.trigger_types & (1U << std::to_underlying(type))) != 0;
}

// Runs the deployed members' triggers. `scope` says what it is about; its `member` defaults to the payload's actor.
void raise_for_team(PartyTurn& turn, TriggerType type, const Payload& payload, const Scope& scope);
inline void raise(PartyTurn& turn, TriggerType type, const Payload& payload, const Scope& scope = {}) {
    if (listens_to(turn.party, type)) {
        raise_for_team(turn, type, payload, scope);
    }
}

// Runs those of one member, who need not be deployed, about their own doing.
void raise_for_member(PartyTurn& turn, std::uint32_t member, TriggerType type, const Payload& payload);

// Tells the team's `signal` triggers that `member` has done something.
inline void send_signal(PartyTurn& turn, StatusId signal, std::uint32_t member, double amount, Origin origin = {},
                        const Scope& scope = {}) {
    raise(turn, TriggerType::Signal, {.actor = member, .origin = origin, .amount = amount, .signal = signal}, scope);
}

inline Invocation invocation_of(std::uint32_t member, std::uint16_t kit) {
    return {.scope = {.owner = member, .definition = kit}};
}

// attributes.cpp. The first is for a change of team, build or constants, and the second for one of statuses.
void rebuild_attributes(const Context& context, Party& party);
void refresh_stats(Party& party, EntityId holder);
Stat stat_meant(const StatBonus& bonus, Element element);

inline void add_stat_line(Member& member, Stat stat, double amount, bool converted) {
    member.stats[stat] += amount;
    if (converted) {
        member.converted[stat] += amount;
    }
    if (stat == Stat::InterruptionResistance) {
        member.vulnerability *= std::max(0.0, 1.0 - amount);
    }
}

// bindings.cpp. No trigger or effect changes the team or a build, so they stay as they are while one runs.
void bind_team(const PartyTurn& turn);
inline Bindings& bindings_of(const PartyTurn& turn) {
    if (!turn.party.scratch->bindings.current) {
        bind_team(turn);
    }
    return turn.party.scratch->bindings;
}

// modifiers.cpp
void apply_modifiers(const PartyTurn& turn);

inline void judge_as(Scope& scope, const Party& party, const Judged& judged) {
    scope.owner = judged.owner;
    scope.definition = judged.kit;
    scope.member = judged.member;
    scope.element = party.roster[judged.owner].element;
}

// A member's stats with every modifier judged as of now.
inline const Stats& live_stats(const PartyTurn& turn, std::uint32_t member) {
    if (turn.party.has_modifiers && (turn.party.scripts.changed || turn.party.modified_at != turn.context.now)) {
        apply_modifiers(turn);
    }
    return turn.party.roster[member].stats;
}

// hitlag.cpp
Hitlag hitlag_of(const Context& context, const HitRule& rule, bool weak_point);
void apply_hitlag(PartyTurn& turn, const Hit& hit, const Landing& landing);

// teams.cpp
void take_field(PartyTurn& turn, std::uint32_t slot, event::SwitchCause cause);
void edit_team(PartyTurn& turn, const command::EditTeam& edit);
void set_build(PartyTurn& turn, const Build& build);

// substats.cpp. It adds those that `Build::random_substats` asks for, and clears that.
Build with_substats_drawn(Build build, std::uint64_t seed);

// movement.cpp
void place_party(const Context& context, Party& party, Vec2 position);
double stamina_factor(const Party& party, bool sprinting);
void spend_stamina(Party& party, double amount, Tick now);
RunningAction plain_action(ActionType type, Tick now, Tick length, Tick cancel);
RunningAction usual_dash(const PartyView& view);
RunningAction usual_jump(const PartyView& view);

// readiness.cpp. The variants are null if the member could use none now.
struct ActionRequest {
    std::uint32_t member = 0;
    ActionType type = ActionType::Attack;
    std::uint8_t hold = 0;
    const Arguments* arguments = nullptr;
};
Invocation invocation_for(const Party& party, const ActionRequest& request, const ActionRule& action);
const ActionRule* first_variant(const PartyView& view, const ActionRequest& request);
const ActionRule* draw_variant(PartyTurn& turn, const ActionRequest& request);
double stamina_cost(const PartyView& view, const ActionRequest& request, const ActionRule& action);

// The step of the normal attack that the string would go on from, or 0.
std::uint8_t combo_of(const PartyView& view, std::uint32_t member);

// actions.cpp
void start_cooldown(PartyTurn& turn, std::uint32_t member, ActionType type, double frames, Tick starts_at);
void finish_switch(PartyTurn& turn);
void switch_ahead(PartyTurn& turn, std::uint32_t slots);  // or to the next who stands, whatever the cooldown

// targeting.cpp
std::optional<Row> face_target(PartyTurn& turn);

// staggers.cpp. `hold_party` makes the character helpless, and cuts their action short.
void hold_party(PartyTurn& turn, const Hit& hit, const Reeling& reeling);
void release_party(Party& party);
bool run_staggers(PartyTurn& turn);  // says whether any poise or stagger has yet to recover

// ailments.cpp
double slowness_of(const Party& party);

// vitals.cpp
double lose_health(PartyTurn& turn, std::uint32_t member, double amount);
void heal(PartyTurn& turn, std::uint32_t member, double amount, Origin healer, std::optional<double> bonus = {});
void change_bond(PartyTurn& turn, std::uint32_t member, double amount, Origin origin);
void drain_health(PartyTurn& turn, std::uint32_t member, double amount, Origin origin);
void raise_shield(PartyTurn& turn, const Shield& shield, Origin origin);
void drown(PartyTurn& turn);
void settle_falls(PartyTurn& turn);

// energy.cpp
void add_energy(Member& member, double amount);
void launch_particles(PartyTurn& turn, const Particles& particles, const Scope* maker = nullptr);
void receive_particles(PartyTurn& turn);
void roll_attack_energy(PartyTurn& turn, std::uint32_t member);

// auras.cpp
DecayTraits member_decay(const Party& party, const Rules& rules);
void run_member_auras(PartyTurn& turn);
void settle_member_auras(PartyTurn& turn);
void put_aura_on_field(PartyTurn& turn, Element element, double gauge, Tick lasts);

// resonances.cpp
void add_resonance_stats(Stats& stats, const Resonances& resonances, const ResonanceRules& rules);
void resonate_before_hit(PartyTurn& turn, Hit& hit, Row row);
void resonate_after_hit(PartyTurn& turn, const Hit& hit, Row row);
void resonate_with_reaction(PartyTurn& turn, const event::Reacted& reaction);

// statuses.cpp
SmallList<std::uint32_t, team_size> members_meant(const Party& party, Who who, const Scope& scope);
const Status* find_status(const Party& party, StatusId id, std::uint32_t member);
void put_status(PartyTurn& turn, const Status& status);
void apply_status(PartySide& side, const Effect& effect, const Invocation& invocation);
void consume_status(PartySide& side, const Effect& effect, const Invocation& invocation);
void end_status(PartyTurn& turn, StatusId id);
void forget_shed_gear(PartyTurn& turn, std::uint32_t member);
void extend(PartyTurn& turn, StatusId id, const Scope& scope, Tick by, std::optional<Who> who = {});
void expire_statuses(PartyTurn& turn);

// How long an effect's status or summon lasts, whose rule says `usual`.
Tick duration_of(const Facts& facts, const Effect& effect, const Invocation& invocation, Tick usual);

// summons.cpp. `find_summon` knows the departed too, and `find_newest_summon` does not.
const Summon* find_summon(const Party& party, std::uint32_t serial);
Summon* find_summon(Party& party, std::uint32_t serial);
const Summon* find_newest_summon(const Party& party, StatusId id, std::uint32_t owner);
void dismiss_summons(PartyTurn& turn, StatusId id, const Scope& scope);
void dismiss_unfinished_summons(PartyTurn& turn, std::uint32_t cast, bool unseen_too);
void end_due_summons(PartySide& side);
void absorb_element(PartySide& side, const Effect& effect, const Invocation& invocation);
void announce_summon(const PartyTurn& turn, const Summon& summon);

// Where an effect happens: at its picked target, or else its summon, or else the character.
Vec2 place_of(const Party& party, const Scope& scope);

// strikes.cpp
struct Placement {
    Area area;
    EntityId target;
};
Placement placement_of(PartyTurn& turn, Anchor anchor, const Scope& scope, std::optional<double> range = {});
void scatter(Placement& placement, const Scatter& by, Random& rolls);
// For a missile, which comes from the scope's summon or else the character. It drops at the foot of what stops it.
bool stop_at_obstacle(const PartyTurn& turn, const Scope& scope, Placement& placement);
Element infusion_of(const PartyView& view, std::uint32_t owner);
void queue_kit_hit(PartySide& side, const Effect& effect, const Invocation& invocation);
const HitRule* rule_of(const PartyTurn& turn, const Hit& hit);

}  // namespace campwatch
