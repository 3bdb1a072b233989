#include "core/enemy/innate.hpp"

#include <algorithm>

namespace campwatch {

void grow_innate_aura(const Kind& kind, Enemies& enemies, Row row) {
    if (kind.innate_aura) {
        Mind& mind = enemies.minds[row];
        set_innate_aura(claim(enemies.auras, mind.aura_slot), kind.innate_aura->aura, kind.innate_aura->gauge);
        mind.has_innate_aura = true;
        enemies.vitals[row].innate_lost_at = never;
    }
}

void tend_innate_aura(const Kind& kind, Enemies& enemies, Row row, Tick now) {
    if (!kind.innate_aura || !kind.innate_aura->regrows_after) {
        return;
    }
    const Tick wait = *kind.innate_aura->regrows_after;
    Tick& lost_at = enemies.vitals[row].innate_lost_at;
    if (aura_on(enemies, row, kind.innate_aura->aura) == 0.0) {
        lost_at = std::min(lost_at, now);
    }
    if (wait == 0 || now - lost_at >= wait) {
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
