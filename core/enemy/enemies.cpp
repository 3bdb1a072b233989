#include "core/enemy/enemies.hpp"

#include <algorithm>
#include <span>

namespace campwatch {
namespace {

template <class Test>
void enemies_near(Enemies& enemies, const Area& area, std::vector<Row>& rows, const Test& test) {
    constexpr Row too_few_for_the_grid = 16;
    rows.clear();
    constexpr double rounding = 1e-6;
    const Vec2 centre = centre_of(area);
    const double extent = extent_of(area.shape) + rounding;
    const auto consider = [&](Row row) {
        const Body& body = enemies.bodies[row];
        if (distance_squared(centre, body.position) <= (extent + body.radius) * (extent + body.radius) &&
            is_alive(enemies, row) && test(body)) {
            rows.push_back(row);
        }
    };
    if (enemy_count(enemies) <= too_few_for_the_grid) {
        for (Row row = 0; row < enemy_count(enemies); ++row) {
            consider(row);
        }
        return;
    }
    if (!enemies.scratch->grid_is_current) {
        add_enemies_to_grid(enemies, false);
        sort_grid(enemies.scratch->grid);
    }
    for_each_run_near(enemies.scratch->grid, centre, extent + enemies.scratch->grid_slack,
                      [&](const GridLayer& layer, std::uint32_t begin, std::uint32_t end) {
                          for (const Row row : std::span(layer.indices).subspan(begin, end - begin)) {
                              // The grid may also hold the character.
                              if (row < enemy_count(enemies)) {
                                  consider(row);
                              }
                          }
                      });
    std::ranges::sort(rows);
}

template <class Test>
const Debuff* find_running_debuff(const Enemies& enemies, Row row, Tick now, const Test& test) {
    if (const Afflictions* afflictions = find_afflictions(enemies, row)) {
        for (const Debuff& debuff : afflictions->debuffs) {
            if (debuff.until > now && test(debuff)) {
                return &debuff;
            }
        }
    }
    return nullptr;
}

}  // namespace

std::optional<Row> find_living_row(const Enemies& enemies, EntityId id) {
    const std::optional<Row> row = find_row(enemies, id);
    return row && is_alive(enemies, *row) ? row : std::nullopt;
}

std::optional<Row> find_row(const Enemies& enemies, EntityId id) {
    if (id.type != EntityType::Enemy) {
        return std::nullopt;
    }
    // Until someone is missing, an enemy's row is its index.
    if (id.index < enemy_count(enemies) && enemies.minds[id.index].spawn == id.index) {
        return id.index;
    }
    const auto found = std::ranges::lower_bound(enemies.minds, id.index, {}, &Mind::spawn);
    if (found == enemies.minds.end() || found->spawn != id.index) {
        return std::nullopt;
    }
    return static_cast<Row>(found - enemies.minds.begin());
}

double aura_on(const Enemies& enemies, Row row, Aura aura) {
    const ElementalState* auras = find_auras(enemies, row);
    return auras == nullptr ? 0.0 : auras->gauge[aura];
}

Debuffs& debuffs_of(Enemies& enemies, Row row) { return claim(enemies.marks, enemies.vitals[row].marks_slot).debuffs; }

Label put_debuff(Enemies& enemies, Row row, const Debuff& debuff, Tick now) {
    Debuffs& debuffs = debuffs_of(enemies, row);
    debuffs.erase_if([&](const Debuff& old) {
        return old.until <= now || (old.label == debuff.label && old.id == debuff.id &&
                                    old.weakness == debuff.weakness && old.element == debuff.element);
    });
    Label lost = no_label;
    if (debuffs.full()) {
        const Debuff* soonest = std::ranges::min_element(debuffs, {}, &Debuff::until);
        lost = soonest->label;
        debuffs.erase(soonest);
    }
    debuffs.push_back(debuff);
    return lost;
}

void put_debuff(const Context& context, Enemies& enemies, Row row, const Debuff& debuff) {
    if (const Label lost = put_debuff(enemies, row, debuff, context.now); lost != no_label) {
        report_limit(context, {.limit = Limit::EnemyStatuses, .owner = id_of(enemies, row), .label = lost});
    }
}

void remove_debuff(Enemies& enemies, Row row, Label label) {
    if (const Slot slot = enemies.vitals[row].marks_slot; slot != no_slot) {
        enemies.marks.items[slot].debuffs.erase_if([label](const Debuff& debuff) { return debuff.label == label; });
    }
}

const Debuff* find_debuff(const Enemies& enemies, Row row, Label label, Tick now) {
    return find_running_debuff(enemies, row, now, [label](const Debuff& debuff) { return debuff.label == label; });
}

const Debuff* find_debuff_by_id(const Enemies& enemies, Row row, StatusId id, Tick now) {
    return find_running_debuff(enemies, row, now, [id](const Debuff& debuff) { return debuff.id == id; });
}

void pause_enemy(Enemies& enemies, Row row, Tick now, Tick ticks) {
    Mind& mind = enemies.minds[row];
    mind.paused_until = std::max(now, mind.paused_until) + ticks;
    for (Debuff& debuff : debuffs_of(enemies, row)) {
        debuff.until += debuff.follows_holder && debuff.until > now && debuff.until != never ? ticks : 0;
    }
}

double weakness_of(const Enemies& enemies, Row row, Weakness weakness, Tick now, Element element) {
    double total = 0.0;
    if (const Afflictions* afflictions = find_afflictions(enemies, row)) {
        for (const Debuff& debuff : afflictions->debuffs) {
            if (debuff.weakness == weakness && debuff.until > now &&
                (weakness != Weakness::Resistance || debuff.element == element)) {
                total += debuff.amount;
            }
        }
    }
    return total;
}

std::optional<Row> nearest_enemy(const Enemies& enemies, Vec2 position, double range) {
    std::optional<Row> nearest;
    double least = range * range;
    for (Row row = enemy_count(enemies); row-- > 0;) {
        const double apart = distance_squared(position, enemies.bodies[row].position);
        if (apart <= least && is_alive(enemies, row)) {
            least = apart;
            nearest = row;
        }
    }
    return nearest;
}

void add_enemies_to_grid(Enemies& enemies, bool camps_are_solid) {
    EnemyScratch& scratch = *enemies.scratch;
    clear_grid(scratch.grid);
    const std::span<const Mind> minds = enemies.minds;
    const std::span<const Body> bodies = enemies.bodies;
    for (Row row = 0; row < minds.size(); ++row) {
        if (minds[row].state != EnemyState::Dead) {
            add_to_grid(scratch.grid, bodies[row].position, bodies[row].radius, row,
                        is_solid(minds[row], camps_are_solid));
        }
    }
    scratch.grid_is_current = true;
    scratch.grid_slack = 0.0;
}

void enemies_touching(Enemies& enemies, const Area& area, std::vector<Row>& rows) {
    enemies_near(enemies, area, rows, [&area](const Body& body) { return touches(area, body.position, body.radius); });
}

void enemies_detected(Enemies& enemies, const Area& area, std::vector<Row>& rows) {
    enemies_near(enemies, area, rows, [&area](const Body& body) { return detects(area, body.position); });
}

}  // namespace campwatch
