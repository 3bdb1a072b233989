#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "core/model/character_stats.hpp"

namespace campwatch {

inline constexpr auto gcsim_stats = std::to_array<std::pair<std::string_view, Stat>>({
    {"hp", Stat::Hp},
    {"atk", Stat::Atk},
    {"def", Stat::Def},
    {"hp%", Stat::HpPercent},
    {"atk%", Stat::AtkPercent},
    {"def%", Stat::DefPercent},
    {"er", Stat::EnergyRecharge},
    {"em", Stat::Mastery},
    {"cr", Stat::CritRate},
    {"cd", Stat::CritDamage},
    {"heal", Stat::HealingBonus},
    {"phys%", Stat::PhysicalBonus},
    {"pyro%", Stat::PyroBonus},
    {"hydro%", Stat::HydroBonus},
    {"cryo%", Stat::CryoBonus},
    {"electro%", Stat::ElectroBonus},
    {"dendro%", Stat::DendroBonus},
    {"anemo%", Stat::AnemoBonus},
    {"geo%", Stat::GeoBonus},
    {"dmg%", Stat::DamageBonus},
});

constexpr std::optional<Stat> find_gcsim_stat(std::string_view word) {
    for (const auto& [name, stat] : gcsim_stats) {
        if (name == word) {
            return stat;
        }
    }
    return std::nullopt;
}

}  // namespace campwatch
