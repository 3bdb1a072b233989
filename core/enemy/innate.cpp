#include "core/enemy/innate.hpp"

#include <algorithm>

namespace campwatch {
namespace {

bool carries_only(const ElementalState& auras, Aura aura) {
    const auto carried = std::ranges::count_if(auras.gauge.values, [](double gauge) { return gauge > 0.0; });
    return carried == (has_aura(auras, aura) ? 1 : 0);
}

}  // namespace

void grow_innate_aura(const Kind& kind, Enemies& enemies, Row row) {
    if (kind.innate_aura) {
        Mind& mind = enemies.minds[row];
        ElementalState& auras = claim(enemies.auras, mind.aura_slot);
        // What a hit has left of the same element must not become lasting too.
        auras.gauge[kind.innate_aura->aura] = 0.0;
        set_innate_aura(auras, kind.innate_aura->aura, kind.innate_aura->gauge);
        mind.has_innate_aura = true;
        enemies.vitals[row].innate_lost_at = never;
    }
}

void tend_innate_aura(const Kind& kind, Enemies& enemies, Row row, Tick now) {
    const ElementalState* auras = find_auras(enemies, row);
    if (!kind.innate_aura || auras == nullptr) {
        return;
    }
    const Aura own = kind.innate_aura->aura;
    Tick& lost_at = enemies.vitals[row].innate_lost_at;
    if (!has_aura(*auras, own)) {
        lost_at = std::min(lost_at, now);
    }
    // Growing back beside another element would leave two on one body that never react.
    const std::optional<Tick> wait = kind.innate_aura->regrows_after;
    if (wait && (*wait == 0 || (now - lost_at >= *wait && carries_only(*auras, own)))) {
        grow_innate_aura(kind, enemies, row);
    }
}

bool wear_shield(const ElementalShield& shield, Vitals& vitals, const Hit& hit, double gauge) {
    if (const double needed = shield.gauge_needed[hit.element]; needed > 0.0) {
        vitals.shield -= shield.gauge * gauge / needed;
    }
    if (hit.blunt && shield.blunt_hits_needed > 0.0) {
        vitals.shield -= shield.gauge / shield.blunt_hits_needed;
    }
    if (vitals.shield <= least_gauge) {
        vitals.shield = 0.0;
    }
    return vitals.shield == 0.0;
}

}  // namespace campwatch
