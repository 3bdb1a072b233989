#pragma once

#include <string>
#include <string_view>

#include "core/json/json_cursor.hpp"
#include "core/model/tuning.hpp"

namespace campwatch {

inline constexpr std::string_view tuning_format = "campwatch-tuning";
inline constexpr int tuning_version = 1;

std::string write_tuning(const Tuning& tuning);

// Also takes a bare object of keys and values.
Result<Tuning> read_tuning(const Catalog& catalog, std::string_view text);

// "enemy.aggro_range=8", checked. A switch also takes true, false, on and off.
Result<Setting> read_setting(const Catalog& catalog, std::string_view text);

// An object of keys and values, as other formats hold one.
Json tuning_json(const Tuning& tuning);
Tuning tuning_from(Cursor json, const Catalog& catalog);

// One checked value of such an object.
double setting_from(Cursor json, const Catalog& catalog, std::string_view key);
double setting_from(Cursor json, const Tunable& tunable);

}  // namespace campwatch
