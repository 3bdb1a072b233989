#include "core/content/kind_table.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "core/content/move_set_reader.hpp"
#include "core/json/json_values.hpp"
#include "core/model/names.hpp"

namespace campwatch {

struct KindTables {
    // A row that gives a style and size to the kinds it fits.
    struct Family {
        std::optional<Rank> rank;
        std::vector<std::string_view> words;
        Cursor row;
    };

    // A kind whose move set is in a family's file.
    struct Member {
        Asset file;
        double size = 1.0;
    };

    std::map<std::string, Member, std::less<>> members;  // by name
    Json traits;
    Json attacks;
    std::map<std::uint32_t, Cursor> traits_by_id;
    std::vector<Family> families;
    std::vector<std::pair<std::string_view, Element>> element_words;
};

namespace {

using CurveIndex = std::map<std::string, std::uint32_t, std::less<>>;

constexpr auto delivery_names = std::to_array<std::string_view>({"direct", "swing", "missile", "ground"});
// A scenario may carry this many kinds, which is several times what the game has.
constexpr std::size_t most_carried_kinds = 10'000;
constexpr double largest_stat = 1e9;

// The member of `table` that the text at `name` stands for.
Cursor look_up(Cursor table, Cursor name, std::string_view what) {
    if (const auto exact = table.find(name.text())) {
        return *exact;
    }
    std::vector<std::string_view> names;
    for (const CursorEntry& entry : table.entries()) {
        names.push_back(entry.key);
    }
    return table[names[name.name(what, names)]];
}

void add_curves(Catalog& catalog, CurveIndex& index, Cursor document) {
    for (const auto& [name, list] : document.entries_of("curves")) {
        index[std::string(name)] = static_cast<std::uint32_t>(catalog.curves.size());
        Curve& curve = catalog.curves.emplace_back(Curve{.name = std::string(name)});
        for (const Cursor value : list.items(1, limits::enemy_level)) {
            curve.values.push_back(value.number(0.0, largest_stat));
        }
    }
}

GrownStat enemy_stat_from(Cursor json, const CurveIndex& curves) {
    json.allow_keys({"base", "curve"});
    const auto curve = curves.find(json["curve"].text());
    if (curve == curves.end()) {
        std::vector<std::string_view> names;
        for (const auto& [name, index] : curves) {
            names.emplace_back(name);
        }
        json["curve"].fail(unknown_name("curve", json["curve"].text(), names));
    }
    return {.base = json["base"].number(0.0, largest_stat), .curve = curve->second};
}

void read_base_row(Kind& kind, Cursor row, const CurveIndex& curves, bool has_base) {
    const auto given = [&](std::string_view key) { return !has_base || row.has(key); };
    kind.id = row["id"].whole<std::uint32_t>();
    kind.name = given("name") ? row["name"].text() : kind.name;
    kind.rank = row.name_or("rank", kind.rank, rank_names);
    kind.family = row.text_or("family", kind.family);
    kind.hp = given("hp") ? enemy_stat_from(row["hp"], curves) : kind.hp;
    kind.atk = given("atk") ? enemy_stat_from(row["atk"], curves) : kind.atk;
    kind.def = given("def") ? enemy_stat_from(row["def"], curves) : kind.def;
    for (const CursorEntry& entry : row.entries_of("resistance")) {
        kind.resistance[element_of_key(entry)] = entry.value.number(-10.0, 1000.0);
    }
}

std::vector<EnergyThreshold> thresholds_from(Cursor json) {
    std::vector<EnergyThreshold> thresholds;
    for (const Cursor item : json.items(0, 16)) {
        item.allow_keys({"hp_share", "particles", "orbs"});
        thresholds.push_back({.hp_share = item["hp_share"].number(0.0, 1.0),
                              .particles = item.whole_or("particles", 0, 0, 100),
                              .orbs = item.whole_or("orbs", 0, 0, 100)});
    }
    std::ranges::stable_sort(thresholds, std::greater{}, &EnergyThreshold::hp_share);
    return thresholds;
}

InnateAura innate_aura_from(Cursor json) {
    json.allow_keys({"aura", "gauge", "regrows_after"});
    // The others come only from reactions.
    constexpr std::size_t plain_auras = std::to_underlying(Aura::Frozen);
    return {.aura = json["aura"].name<Aura>("aura", std::span(aura_names).first(plain_auras)),
            .gauge = json["gauge"].number(0.01, 100.0),
            .regrows_after = json.find("regrows_after").transform([](Cursor time) { return time.ticks(); })};
}

ElementalShield elemental_shield_from(Cursor json) {
    json.allow_keys({"element", "gauge", "gauge_needed", "blunt_hits_needed"});
    return shield_costs_from(json, element_from(json["element"]));
}

void read_traits(Kind& kind, Cursor row, const Catalog& catalog, const KindTables& tables) {
    const Cursor traits(tables.traits);
    if (const auto name = row.find("poise")) {
        const Cursor type = look_up(traits["poise_types"], *name, "poise type");
        kind.poise_type = name->text();
        kind.poise = {.length = type["length"].number(0.0),
                      .refill = type["refill"].number(0.0),
                      .endurance = type["endurance"].number(0.0),
                      .reset_time = type["reset_time"].ticks()};
    }
    if (const auto energy = row.find("energy")) {
        kind.energy = thresholds_from(energy->is_text() ? look_up(traits["energy_patterns"], *energy, "energy pattern")
                                                        : *energy);
    }
    if (const auto family = row.find("drop_family")) {
        std::vector<std::string_view> names;
        for (const DropFamily& known : catalog.drop_families) {
            names.emplace_back(known.name);
        }
        kind.drop_family = family->name<std::uint32_t>("drop family", names);
    }
    kind.element = row.name_or("element", kind.element, element_names);
    kind.immunity = row.has("immunity") ? element_from(row["immunity"]) : kind.immunity;
    kind.innate_aura = row.has("innate_aura") ? innate_aura_from(row["innate_aura"]) : kind.innate_aura;
    kind.shield = row.has("shield") ? elemental_shield_from(row["shield"]) : kind.shield;
}

Element own_element(const Kind& kind, const KindTables& tables) {
    for (const auto& [word, element] : tables.element_words) {
        if (kind.name.contains(word)) {
            return element;
        }
    }
    return kind.element;
}

Attack enemy_attack_from(Cursor json, Element own, Catalog& catalog) {
    Attack attack{.label = intern_label(catalog, json["name"].text()),
                  .delivery = json["delivery"].name<Delivery>("delivery", delivery_names),
                  .range = json["range"].number(),
                  .reach = json.number_or("reach", 0.0),
                  .speed = json.number_or("speed", 0.0),
                  .windup_time = json.ticks_or("windup_time", 0),
                  .recovery_time = json.ticks_or("recovery_time", 0),
                  .cooldown = json["cooldown"].ticks(),
                  .multiplier = json["multiplier"].number()};
    if (attack.delivery != Delivery::Direct) {
        attack.shape = circle(json.number_or("radius", 0.0), json.number_or("fan_angle", 360.0));
    }
    if (json.flag_or("own_element", false) && own != Element::Physical) {
        attack.element = own;
        attack.gauge = json["gauge"].number();
    }
    return attack;
}

void read_body(Kind& kind, Cursor row, Catalog& catalog, const KindTables& tables) {
    if (const auto style = row.find("style")) {
        kind.attack_style = style->text();
        kind.move_set = nullptr;
        kind.built_in_moves.reset();
        kind.attacks.clear();
        for (const Cursor attack : look_up(Cursor(tables.attacks)["styles"], *style, "style").items(1, most_attacks)) {
            kind.attacks.push_back(enemy_attack_from(attack, own_element(kind, tables), catalog));
        }
    }
    kind.size = row.number_or("size", kind.size, 0.1, 30.0);
    kind.freeze_resistance = row.number_or("freeze_resistance", kind.freeze_resistance, 0.0, 1.0);
    if (const auto proto = row.find("proto")) {
        proto->allow_keys({"health", "damage", "speed"});
        kind.proto = {.health = proto->number_or("health", 1.0, 0.01, 100.0),
                      .damage = proto->number_or("damage", 1.0, 0.0, 100.0),
                      .speed = proto->number_or("speed", 1.0, 0.05, 10.0)};
    }
}

Cursor family_of(const Kind& kind, const KindTables& tables) {
    const auto in_name = [&kind](std::string_view word) { return kind.name.contains(word); };
    for (const KindTables::Family& family : tables.families) {
        if (family.rank.value_or(kind.rank) == kind.rank &&
            (family.words.empty() || std::ranges::any_of(family.words, in_name))) {
            return family.row;
        }
    }
    return tables.families.back().row;
}

// The one way from a row to a kind. Without a `base` to start from, the tables supply what the row lacks.
Kind complete_kind(Cursor row, const Kind* base, const CurveIndex& curves, Catalog& catalog, const KindTables& tables) {
    row.allow_keys({"id",
                    "name",
                    "like",
                    "rank",
                    "family",
                    "hp",
                    "atk",
                    "def",
                    "resistance",
                    "element",
                    "energy",
                    "poise",
                    "drop_family",
                    "immunity",
                    "innate_aura",
                    "shield",
                    "style",
                    "size",
                    "freeze_resistance",
                    "proto",
                    "body",
                    "move_set"});
    Kind kind = base != nullptr ? *base : Kind{};
    read_base_row(kind, row, curves, base != nullptr);
    kind.body = row.text_or("body", kind.body);
    if (base != nullptr) {
        kind.like.insert(kind.like.begin(), base->name);
    }
    const auto traits = tables.traits_by_id.find(kind.id);
    const bool has_traits = traits != tables.traits_by_id.end();
    if (has_traits) {
        kind.rank = traits->second.name_or("rank", kind.rank, rank_names);
    }
    if (base == nullptr) {
        const Cursor known = has_traits ? traits->second : Cursor(tables.traits)["defaults"][name_of(kind.rank)];
        kind.provisional_traits = !has_traits || known.flag_or("poise_inferred", false);
        read_traits(kind, known, catalog, tables);
    }
    read_traits(kind, row, catalog, tables);
    if (base == nullptr) {
        read_body(kind, family_of(kind, tables), catalog, tables);
    }
    read_body(kind, row, catalog, tables);
    return kind;
}

// Rows that may start from a kind already in the catalog: the one they are "like", or the one they replace.
void add_derived_kinds(Catalog& catalog, const CurveIndex& curves, const KindTables& tables, Cursor document) {
    std::vector<Kind> added;
    for (const Cursor row : document.items_of("kinds", most_carried_kinds)) {
        const auto id = row["id"].whole<std::uint32_t>();
        if (std::ranges::contains(added, id, &Kind::id)) {
            row["id"].fail("another kind here has the id " + std::to_string(id));
        }
        auto base = std::ranges::find(catalog.kinds, id, &Kind::id);
        if (const auto like = row.find("like")) {
            base = catalog.kinds.begin() + static_cast<std::ptrdiff_t>(kind_from(*like, catalog));
        }
        added.push_back(complete_kind(row, base == catalog.kinds.end() ? nullptr : &*base, curves, catalog, tables));
    }
    for (Kind& kind : added) {
        const auto replaced = std::ranges::find(catalog.kinds, kind.id, &Kind::id);
        (replaced == catalog.kinds.end() ? catalog.kinds.emplace_back() : *replaced) = std::move(kind);
    }
    // Last, since a move set may name any of them.
    for (const Cursor row : document.items_of("kinds")) {
        if (const auto move_set = row.find("move_set")) {
            const std::uint32_t kind = kind_from(row["id"], catalog);
            Shared<MoveSet> read = move_set_from(*move_set, kind, catalog, tables);
            catalog.kinds[kind].move_set = std::move(read);
            catalog.kinds[kind].built_in_moves.reset();
        }
    }
}

std::array<double, 3> tiers_from(Cursor json) {
    const std::vector<Cursor> items = json.items(3, 3);
    return {items[0].number(), items[1].number(), items[2].number()};
}

void add_drops(Catalog& catalog, Cursor json) {
    for (const Cursor row : json["families"].items()) {
        DropFamily family{.name = row["name"].text(), .base_mora = row["base_mora"].number()};
        for (const Cursor set : row["materials"].items()) {
            family.materials.push_back(
                {.first_item = set["first_item"].whole<std::uint32_t>(), .expected = tiers_from(set["expected"])});
        }
        catalog.drop_families.push_back(std::move(family));
    }
    for (const Cursor row : json["bands"].items()) {
        catalog.drop_bands.push_back({.common_mora_least = row["common_mora_least"].number(),
                                      .common_mora_most = row["common_mora_most"].number(),
                                      .elite_mora = row["elite_mora"].number(),
                                      .common_exp = row["common_exp"].whole(),
                                      .elite_exp = row["elite_exp"].whole(),
                                      .tier_shares = tiers_from(row["tier_shares"])});
    }
    for (const Cursor row : json["items"].items()) {
        catalog.items.push_back({.id = row["id"].whole<std::uint32_t>(), .name = row["name"].text()});
    }
}

Json table_at(std::span<const Asset> assets, std::string_view path) {
    const auto found = std::ranges::find(assets, path, &Asset::path);
    return or_throw(parse_json(found == assets.end() ? "" : found->text));
}

void index_tables(KindTables& tables) {
    for (const Cursor row : Cursor(tables.traits)["kinds"].items()) {
        tables.traits_by_id.emplace(row["id"].whole<std::uint32_t>(), row);
    }
    for (const Cursor row : Cursor(tables.attacks)["families"].items(1)) {
        KindTables::Family family{.row = row};
        family.rank = row.find("rank").transform([](Cursor rank) { return rank.name<Rank>("rank", rank_names); });
        for (const Cursor word : row.items_of("words")) {
            family.words.emplace_back(word.text());
        }
        tables.families.push_back(std::move(family));
    }
    for (const CursorEntry& entry : Cursor(tables.attacks)["element_words"].entries()) {
        for (const Cursor word : entry.value.items()) {
            tables.element_words.emplace_back(word.text(), element_of_key(entry));
        }
    }
}

// An edition without the list has no move sets.
void index_families(Catalog& catalog, const std::shared_ptr<KindTables>& tables, std::span<const Asset> assets) {
    constexpr std::string_view list = "data/families.json";
    if (!asset_at(assets, list)) {
        return;
    }
    const Json families = table_at(assets, list);
    for (const auto& [stem, family] : Cursor(families).entries()) {
        const Asset file = asset_at(assets, "move_sets/" + std::string(stem) + ".json").value();
        for (const std::string_view key : {"kinds", "stand_ins"}) {
            for (const Cursor name : family.items_of(key)) {
                const auto kind = std::ranges::find(catalog.kinds, name.text(), &Kind::name);
                if (kind == catalog.kinds.end()) {
                    name.fail("there is no such kind");
                }
                kind->built_in_moves = {.kind = kind->name, .stand_in = key == "stand_ins"};
                tables->members[kind->name] = {.file = file, .size = kind->size};
            }
        }
    }
    catalog.move_set_reader = [tables](Catalog& fuller, std::uint32_t kind) {
        return guarded([&] {
            Shared<MoveSet> read = built_in_move_set(kind, fuller, *tables);
            fuller.kinds[kind].move_set = std::move(read);
        });
    };
}

// A stand-in's is written for the kind that it borrows from.
WrittenMoveSet flattened_move_set(std::string_view name, const KindTables& tables) {
    const auto member = tables.members.find(name);
    if (member == tables.members.end()) {
        throw BadInput{{.cause = "no family lists " + std::string(name) + "; run node tools/index-move-sets.mjs"}};
    }
    const Json family = or_throw(text_of(member->second.file).and_then(parse_json));
    const Cursor own = Cursor(family)["kinds"][name];
    if (!own.has("like")) {
        return {own.json(), member->second.size};
    }
    WrittenMoveSet written = flattened_move_set(own["like"].text(), tables);
    patch_move_set(written.json, own.json());
    written.json.erase("like");
    written.size = own.flag_or("stand_in", false) ? written.size : member->second.size;
    return written;
}

CurveIndex curves_in_use(const Catalog& catalog) {
    CurveIndex curves;
    for (const Kind& kind : catalog.kinds) {
        for (const GrownStat& stat : {kind.hp, kind.atk, kind.def}) {
            curves.emplace(catalog.curves[stat.curve].name, stat.curve);
        }
    }
    return curves;
}

}  // namespace

WrittenMoveSet written_move_set(const Kind& kind, const KindTables& tables) {
    return kind.move_set ? WrittenMoveSet{or_throw(parse_json(kind.move_set->source)), kind.move_set->size}
                         : flattened_move_set(kind.built_in_moves->kind, tables);
}

ElementalShield shield_costs_from(Cursor json, Element element) {
    ElementalShield shield{.element = element,
                           .gauge = json["gauge"].number(0.01, 1000.0),
                           .blunt_hits_needed = json.number_or("blunt_hits_needed", 0.0, 0.0, 1000.0)};
    for (const CursorEntry& entry : json.entries_of("gauge_needed")) {
        shield.gauge_needed[element_of_key(entry)] = entry.value.number(0.0, 10'000.0);
    }
    return shield;
}

std::uint32_t add_part(Catalog& catalog, const KindTables& tables, Cursor row) {
    const Kind& base = catalog.kinds[kind_from(row["like"], catalog)];
    Kind part = complete_kind(row, &base, curves_in_use(catalog), catalog, tables);
    part.is_part = true;
    part.built_in_moves.reset();
    // What it is like lends it a body and stats, and not what it drops or is born behind.
    part.energy = row.has("energy") ? part.energy : std::vector<EnergyThreshold>{};
    part.shield = row.has("shield") ? part.shield : std::nullopt;
    const auto index = static_cast<std::uint32_t>(catalog.kinds.size());
    catalog.kinds.push_back(std::move(part));
    const Json no_moves = Json::object();
    Shared<MoveSet> read = move_set_from(row.find("move_set").value_or(Cursor(no_moves)), index, catalog, tables);
    catalog.kinds[index].move_set = std::move(read);
    return index;
}

Shared<KindTables> add_builtin_kinds(Catalog& catalog, std::span<const Asset> assets) {
    const auto tables = std::make_shared<KindTables>();
    tables->traits = table_at(assets, "data/enemy_traits.json");
    tables->attacks = table_at(assets, "data/attacks.json");
    index_tables(*tables);
    add_drops(catalog, Cursor(table_at(assets, "data/drops.json")));
    const std::size_t levels = catalog.monster_levels.size();
    std::ranges::transform(Cursor(tables->traits)["monster_levels"].items(levels, levels),
                           catalog.monster_levels.begin(), [](Cursor level) { return level.whole(); });

    const Json enemies = table_at(assets, "data/enemies.json");
    CurveIndex curves;
    add_curves(catalog, curves, Cursor(enemies));
    for (const Cursor row : Cursor(enemies)["kinds"].items()) {
        catalog.kinds.push_back(complete_kind(row, nullptr, curves, catalog, *tables));
    }
    index_families(catalog, tables, assets);
    add_derived_kinds(catalog, curves, *tables, Cursor(tables->attacks));
    return tables;
}

void add_carried_kinds(Catalog& catalog, const KindTables& tables, Cursor document) {
    CurveIndex curves = curves_in_use(catalog);
    add_curves(catalog, curves, document);
    add_derived_kinds(catalog, curves, tables, document);
}

}  // namespace campwatch
