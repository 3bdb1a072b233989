#include "core/model/tuning.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/model/kind_rules.hpp"
#include "core/model/known_tunables.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

// "21010101" in "kind.21010101.hp".
std::string_view owner_in(std::string_view key) {
    key.remove_prefix(key.find('.') + 1);
    return key.substr(0, key.find('.'));
}

Result<std::vector<Tunable>> tunables_of_kit(const Catalog& catalog, std::string_view name) {
    std::vector<std::string_view> known;
    for (const Shared<Kit>& kit : catalog.kits) {
        if (same_name(kit->key, name)) {
            return require_kit(catalog, known.size()).transform([&] { return kit_tunables(*kit); });
        }
        known.emplace_back(kit->key);
    }
    return failure("", unknown_name("kit", name, known));
}

// A part is known once its owner's move set has been read.
Result<std::vector<Tunable>> tunables_of_kind(const Catalog& catalog, std::string_view name, const Rules& rules) {
    std::uint32_t id = 0;
    std::from_chars(name.data(), name.data() + name.size(), id);
    const auto part =
        std::ranges::find_if(catalog.kinds, [id](const Kind& kind) { return kind.is_part && kind.id == id; });
    if (part != catalog.kinds.end()) {
        return kind_tunables(catalog, *part, rules);
    }
    const Result<std::uint32_t> found = find_kind(catalog, name);
    const std::uint32_t owner = found.value_or((id - first_part_id) / most_parts);
    if (owner < catalog.kinds.size() && has_unread_move_set(catalog.kinds[owner])) {
        return read_move_set(catalog, owner).and_then([&](const Shared<Catalog>& fuller) {
            return tunables_of_kind(*fuller, name, rules);
        });
    }
    return found.transform([&](std::uint32_t kind) { return kind_tunables(catalog, catalog.kinds[kind], rules); });
}

// The constants among which `key` would stand.
Result<std::vector<Tunable>> tunables_beside(const Catalog& catalog, std::string_view key, const Rules& rules) {
    if (key.starts_with("kind.")) {
        return tunables_of_kind(catalog, owner_in(key), rules);
    }
    if (key.starts_with("kit.") && std::ranges::count(key, '.') > 1) {
        return tunables_of_kit(catalog, owner_in(key));
    }
    std::vector<Tunable> general;
    for (const Constant& constant : constants()) {
        general.push_back(tunable_of(constant));
    }
    return general;
}

}  // namespace

std::optional<double> find_setting(const Tuning& tuning, std::string_view key) {
    const auto found = std::ranges::lower_bound(tuning, key, {}, &Setting::key);
    return found != tuning.end() && found->key == key ? std::optional(found->value) : std::nullopt;
}

void set_value(Tuning& tuning, std::string_view key, std::optional<double> value) {
    auto place = std::ranges::lower_bound(tuning, key, {}, &Setting::key);
    if (place != tuning.end() && place->key == key) {
        place = tuning.erase(place);
    }
    if (value) {
        tuning.insert(place, {.key = std::string(key), .value = *value});
    }
}

Tuning merged(Tuning base, const Tuning& changes) {
    for (const Setting& change : changes) {
        set_value(base, change.key, change.value);
    }
    return base;
}

Tunable tunable_of(const Constant& constant) {
    return {.key = std::string(constant.key),
            .unit = constant.unit,
            .default_value = constant.default_value,
            .least = constant.least,
            .most = constant.most,
            .source = constant.source,
            .applies = constant.applies,
            .meaning = std::string(constant.meaning)};
}

Result<Tunable> find_tunable(const Catalog& catalog, std::string_view key, const Rules& rules) {
    if (const auto general = std::ranges::find(constants(), key, &Constant::key); general != constants().end()) {
        return tunable_of(*general);
    }
    const auto candidates = tunables_beside(catalog, key, rules);
    if (!candidates) {
        return std::unexpected(candidates.error());
    }
    std::vector<std::string_view> known;
    std::string by_id;
    for (const Tunable& candidate : *candidates) {
        if (candidate.key == key) {
            return candidate;
        }
        known.emplace_back(candidate.key);
        // A kind written by name is answered with the same key under its id.
        const auto tail = [](std::string_view path) { return path.substr(std::min(path.size(), path.find('.', 5))); };
        if (key.starts_with("kind.") && tail(candidate.key) == tail(key)) {
            by_id = candidate.key;
        }
    }
    return failure("", by_id.empty() ? unknown_name("constant", key, known)
                                     : "a kind's constants go by its id: write \"" + by_id + "\"");
}

Result<const Tunable*> find_tunable(KnownTunables& known, const Catalog& catalog, std::string_view key) {
    if (const auto found = known.find(key); found != known.end()) {
        return &found->second;
    }
    return find_tunable(catalog, key).transform([&](const Tunable& tunable) -> const Tunable* {
        return &known.emplace(key, tunable).first->second;
    });
}

Result<void> check_value(const Tunable& tunable, double value) {
    if (std::isnan(value) || value < tunable.least || value > tunable.most) {
        return failure("", tunable.key + " must be from " + number_text(tunable.least) + " to " +
                               number_text(tunable.most) + ", not " + number_text(value));
    }
    if ((tunable.unit == Unit::Count || tunable.unit == Unit::Switch) && value != std::floor(value)) {
        return failure("", tunable.key + " must be a whole number, not " + number_text(value));
    }
    return {};
}

Result<void> check_setting(const Catalog& catalog, std::string_view key, double value) {
    return find_tunable(catalog, key).and_then([value](const Tunable& tunable) { return check_value(tunable, value); });
}

}  // namespace campwatch
