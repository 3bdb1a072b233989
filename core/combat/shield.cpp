#include "core/combat/shield.hpp"

namespace campwatch {

double shield_absorption(Element shield, Element damage, const Rules& rules) {
    if (shield == Element::Geo) {
        return rules.damage.geo_shield_absorption;
    }
    return shield != Element::Physical && shield == damage ? rules.damage.matching_shield_absorption : 1.0;
}

double absorb(double& hp, Element shield, Element element, double damage, double shield_strength, const Rules& rules) {
    const double efficiency = shield_absorption(shield, element, rules) * std::max(1.0 + shield_strength, 0.0);
    const double capacity = hp * efficiency;
    if (damage < capacity) {
        hp -= damage / efficiency;
        return 0.0;
    }
    hp = 0.0;
    return damage - capacity;
}

}  // namespace campwatch
