#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/model/tuning.hpp"

// Finding a constant may copy a kit or read a move set, so whatever checks many values finds each key once.
namespace campwatch {

// Those found so far in one catalog, by key.
using KnownTunables = std::map<std::string, Tunable, std::less<>>;

Result<const Tunable*> find_tunable(KnownTunables& known, const Catalog& catalog, std::string_view key);

// The rest of `check_setting`.
Result<void> check_value(const Tunable& tunable, double value);

}  // namespace campwatch
