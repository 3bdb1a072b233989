#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/model/element.hpp"

namespace campwatch {

// A line of a character's attribute sum. Everything but the base and flat amounts and mastery is a fraction.
// The two runs by element follow the order of `Element`.
enum class Stat : std::uint8_t {
    BaseHp,
    BaseAtk,
    BaseDef,
    Hp,
    Atk,
    Def,
    HpPercent,
    AtkPercent,
    DefPercent,
    Mastery,
    CritRate,
    CritDamage,
    EnergyRecharge,
    HealingBonus,
    IncomingHealing,
    ShieldStrength,
    PhysicalBonus,
    PyroBonus,
    HydroBonus,
    CryoBonus,
    ElectroBonus,
    DendroBonus,
    AnemoBonus,
    GeoBonus,
    DamageBonus,
    NormalBonus,
    ChargedBonus,
    SkillBonus,
    BurstBonus,
    PhysicalResistance,
    PyroResistance,
    HydroResistance,
    CryoResistance,
    ElectroResistance,
    DendroResistance,
    AnemoResistance,
    GeoResistance,
    DamageReduction,
    InterruptionResistance,
    Speed,
    StaminaSaving,
    SprintSaving,
    VaporizeBonus,
    MeltBonus,
    OverloadedBonus,
    SuperconductBonus,
    ElectroChargedBonus,
    ShatterBonus,
    SwirlBonus,
    AggravateBonus,
    SpreadBonus,
    BloomBonus,
    HyperbloomBonus,
    BurgeonBonus,
    BurningBonus,
    PlungeBonus,
    AttackSpeed,
    ChargeSaving,
    LunarChargedBonus,
    LunarBloomBonus,
    LunarCrystallizeBonus,
    StellarConductBonus,
    CooldownSaving,
    HighJump,
    AttackLevels,
    SkillLevels,
};
// clang-format off
inline constexpr auto stat_names = std::to_array<std::string_view>({
    "base_hp", "base_atk", "base_def", "hp", "atk", "def", "hp_percent", "atk_percent", "def_percent",
    "mastery", "crit_rate", "crit_damage", "energy_recharge", "healing_bonus", "incoming_healing", "shield_strength",
    "physical_bonus", "pyro_bonus", "hydro_bonus", "cryo_bonus", "electro_bonus", "dendro_bonus", "anemo_bonus",
    "geo_bonus", "damage_bonus", "normal_bonus", "charged_bonus", "skill_bonus", "burst_bonus",
    "physical_resistance", "pyro_resistance", "hydro_resistance", "cryo_resistance", "electro_resistance",
    "dendro_resistance", "anemo_resistance", "geo_resistance",
    "damage_reduction", "interruption_resistance", "speed", "stamina_saving", "sprint_saving",
    "vaporize_bonus", "melt_bonus", "overloaded_bonus", "superconduct_bonus", "electro_charged_bonus", "shatter_bonus",
    "swirl_bonus", "aggravate_bonus", "spread_bonus", "bloom_bonus", "hyperbloom_bonus", "burgeon_bonus",
    "burning_bonus", "plunge_bonus", "attack_speed", "charge_saving",
    "lunar_charged_bonus", "lunar_bloom_bonus", "lunar_crystallize_bonus", "stellar_conduct_bonus",
    "cooldown_saving", "high_jump", "attack_levels", "skill_levels"});
// clang-format on
static_assert(stat_names.size() == std::to_underlying(Stat::SkillLevels) + 1);
constexpr std::string_view name_of(Stat stat) { return stat_names[std::to_underlying(stat)]; }

constexpr bool is_fraction(Stat stat) { return stat > Stat::Def && stat != Stat::Mastery && stat < Stat::HighJump; }

constexpr Stat bonus_stat(Element element) {
    return static_cast<Stat>(std::to_underlying(Stat::PhysicalBonus) + std::to_underlying(element));
}
constexpr Stat resistance_stat(Element element) {
    return static_cast<Stat>(std::to_underlying(Stat::PhysicalResistance) + std::to_underlying(element));
}

// The sum of every line, by stat.
using Stats = EnumArray<Stat, double, stat_names.size()>;

struct StatLine {
    Stat stat = Stat::Hp;
    double amount = 0.0;
};

constexpr double total_of(double base, double percent, double flat) { return (base * (1.0 + percent)) + flat; }
constexpr double total_hp(const Stats& s) { return total_of(s[Stat::BaseHp], s[Stat::HpPercent], s[Stat::Hp]); }
constexpr double total_atk(const Stats& s) { return total_of(s[Stat::BaseAtk], s[Stat::AtkPercent], s[Stat::Atk]); }
constexpr double total_def(const Stats& s) { return total_of(s[Stat::BaseDef], s[Stat::DefPercent], s[Stat::Def]); }

}  // namespace campwatch
