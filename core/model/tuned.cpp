#include "core/model/tuned.hpp"

#include <algorithm>
#include <memory>

namespace campwatch {
namespace {

// "kit.kaeya.skill.cooldown", and not "kit.hitlag".
bool is_of_a_kit(std::string_view key) {
    constexpr std::string_view prefix = "kit.";
    return key.starts_with(prefix) && key.substr(prefix.size()).contains('.');
}

Shared<Kit> tuned_kit(const Shared<Kit>& kit, const Tuning& tuning) {
    if (!has_key_under(tuning, "kit." + kit->key + ".")) {
        return kit;
    }
    auto copy = std::make_shared<Kit>(*kit);
    tune_kit(*copy, tuning);
    return copy;
}

void lift_leashes(Tuned& tuned) {
    constexpr double out_of_reach = 4.0 * limits::position_metres;
    tuned.rules.proto.stray_distance = out_of_reach;
    tuned.rules.proto.give_up_factor = out_of_reach;
    tuned.rules.ground.search_time = never;
    for (KindRules& kind : tuned.kinds) {
        kind.leash_distance = out_of_reach;
    }
}

}  // namespace

Shared<Tuned> make_tuned(const Scenario& scenario, const Tuning& tuning) {
    const Catalog& catalog = *scenario.catalog;
    auto tuned = std::make_shared<Tuned>(Tuned{.rules = default_rules()});
    for (const Setting& setting : tuning) {
        if (const auto found = std::ranges::find(constants(), setting.key, &Constant::key);
            found != constants().end()) {
            found->write(tuned->rules, setting.value);
        }
    }
    for (const std::uint32_t kind : scenario.kinds) {
        const bool basic = std::ranges::contains(scenario.basic_kinds, tuned->kinds.size());
        tuned->kinds.push_back(make_kind_rules(catalog, catalog.kinds[kind], tuned->rules, tuning, basic));
    }
    if (scenario.arena) {
        lift_leashes(*tuned);
    }
    tuned->kits = catalog.kits;
    if (std::ranges::any_of(tuning, is_of_a_kit, &Setting::key)) {
        for (Shared<Kit>& kit : tuned->kits) {
            kit = tuned_kit(kit, tuning);
        }
    }
    std::vector<std::span<const Vec2>> lakes;
    if (!catalog.compat.open_ground) {
        std::ranges::transform(scenario.water, std::back_inserter(lakes),
                               [](const Water& water) { return std::span<const Vec2>(water.outline); });
    }
    tuned->terrain = make_terrain(scenario.obstacles, lakes, scenario.arena ? &scenario.arena->boundary : nullptr);
    return tuned;
}

}  // namespace campwatch
