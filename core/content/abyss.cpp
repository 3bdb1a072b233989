#include "core/content/abyss.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "core/content/edition.hpp"
#include "core/content/scenario_file.hpp"
#include "core/json/json_values.hpp"
#include "core/model/modules.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

constexpr std::string_view periods_path = "abyss/periods.json";
constexpr std::string_view abyss_setup_path = "abyss/setup.json";

Result<Json> abyss_file(const Edition& edition, std::string_view path) {
    const std::optional<Asset> file = asset_at(edition.assets, path);
    if (!file) {
        return failure("", "edition " + std::to_string(edition.number) + " has no Abyss");
    }
    return text_of(*file).and_then(parse_json);
}

void check_place(AbyssPlace place, std::size_t periods) {
    const auto check = [place](std::string_view what, std::size_t number, std::size_t least, std::size_t most) {
        if (number < least || number > most) {
            throw BadInput{{.cause = "no chamber \"" + abyss_name(place) + "\": the " + std::string(what) +
                                     " go from " + std::to_string(std::max<std::size_t>(least, 1)) + " to " +
                                     std::to_string(most)}};
        }
    };
    check("periods", place.period, 1, periods);
    check("floors", place.floor, first_abyss_floor, first_abyss_floor + abyss_floors - 1);
    check("chambers", place.chamber, 0, abyss_chambers);
    check("halves", place.half, 0, most_halves);
}

// Gathers a place's chambers, camps and guesses.
class ChamberWriter {
public:
    ChamberWriter(const Catalog& catalog, Cursor setup, Cursor floor, AbyssPlace place)
        : catalog_(&catalog), setup_(setup), floor_(floor), place_(place) {
        note_guesses(setup, "");
        note_guesses(floor, "");
        std::uint32_t number = 0;
        for (const Cursor chamber : floor["chambers"].items()) {
            if (++number == place.chamber || place.chamber == 0) {
                add_chamber(chamber, number);
            }
        }
        if (!borrowers_.empty()) {
            guesses_.emplace_back("moves borrowed from another kind: " + borrowers_);
        }
    }

    void write(Json& json) const {
        json.set("not_modelled", guesses_);
        json.set("party", setup_["party"].json());
        json.set("driver", "pilot");
        json.set("arena", Json::object({{"radius", setup_["radius"].json()}, {"chambers", chambers_}}));
        json.set("camps", camps_);
    }

private:
    void note_guesses(Cursor owner, const std::string& where) {
        for (const Cursor line : owner.items_of("guessed")) {
            if (const Json text = where + line.text(); !std::ranges::contains(guesses_, text)) {
                guesses_.push_back(text);
            }
        }
    }

    void add_chamber(Cursor chamber, std::uint32_t number) {
        const std::string where = place_.chamber == 0 ? "chamber " + std::to_string(number) + ": " : "";
        note_guesses(chamber, where);
        const bool defends = chamber.flag_or("defend", false);
        Json& rules = chambers_.emplace_back(
            Json::object({{"time_limit", setup_["time_limit"].json()}, {"stars", chamber["stars"].json()}}));
        if (defends) {
            note_guesses(setup_["defence"], "");
            rules.set("monolith", setup_["defence"]["monolith"].json());
        }
        std::uint32_t half = 0;
        for (const Cursor listed : chamber["halves"].items()) {
            if (++half != place_.half && place_.half != 0) {
                continue;
            }
            note_guesses(listed, where);
            const std::string prefix =
                (place_.chamber == 0 ? std::to_string(number) + "." : "") + std::to_string(half) + "-";
            placed_ = 0;
            for (const Cursor wave : listed["waves"].items()) {
                Json& camp = camps_.emplace_back(camp_of_wave(wave, prefix));
                camp.set_unless("chamber", chambers_.size(), 1);
                camp.set_unless("half", place_.half == 0 ? half : 1, 1);
                camp.set("members", members_of_wave(wave, chamber["level"].whole(), defends));
            }
        }
    }

    [[nodiscard]] Json camp_of_wave(Cursor wave, const std::string& prefix) const {
        Json camp = Json::object({{"id", prefix + wave["id"].text()}, {"hp_factor", floor_["hp_factor"].json()}});
        if (wave.has("after")) {
            camp.set("after", json_array(wave["after"].items(), [&](Cursor id) { return prefix + id.text(); }));
            camp.set("delay", setup_["wave_delay"].json());
        }
        for (const std::string_view key : {"after_kills", "on_field"}) {
            if (wave.has(key)) {
                camp.set(key, wave[key].json());
            }
        }
        return camp;
    }

    // A row is a kind, a count and perhaps a target.
    Json members_of_wave(Cursor wave, std::int32_t level, bool defends) {
        const std::vector<Vec2> points = (defends ? setup_["defence"] : setup_)["spawns"].points(1);
        Json members = Json::array();
        for (const Cursor row : wave["enemies"].items()) {
            const std::vector<Cursor> cells = row.items(2, 3);
            const std::uint32_t kind = kind_from(cells[0], *catalog_);
            if (is_stand_in(catalog_->kinds[kind]) && stand_ins_.insert(kind).second) {
                borrowers_ += (borrowers_.empty() ? "" : ", ") + catalog_->kinds[kind].name;
            }
            for (std::int32_t copy = 0; copy < cells[1].whole(); ++copy) {
                Json& member = members.push(Json::object({{"kind", kind_json(*catalog_, kind)},
                                                          {"level", level},
                                                          {"spawn", points[placed_++ % points.size()]},
                                                          {"facing", 180}}));
                if (cells.size() > 2) {
                    member.set("target", cells[2].json());
                }
            }
        }
        return members;
    }

    const Catalog* catalog_;
    Cursor setup_;
    Cursor floor_;
    AbyssPlace place_;
    Json::Array guesses_;
    Json::Array chambers_;
    Json::Array camps_;
    std::set<std::uint32_t> stand_ins_;
    std::string borrowers_;
    std::size_t placed_ = 0;  // in this half
};

}  // namespace

Result<std::vector<AbyssPeriod>> abyss_periods(const Edition& edition) {
    return guarded([&] {
        std::vector<AbyssPeriod> periods;
        if (!asset_at(edition.assets, periods_path)) {
            return periods;
        }
        const Json file = or_throw(abyss_file(edition, periods_path));
        for (const Cursor row : Cursor(file)["periods"].items()) {
            const std::vector<Cursor> cells = row.items(2 + abyss_floors, 2 + abyss_floors);
            periods.push_back({.opens = cells[0].text(), .closes = cells[1].text()});
            for (const Cursor floor : std::span(cells).subspan(2)) {
                periods.back().floors.push_back(floor.whole<std::uint32_t>());
            }
        }
        return periods;
    });
}

std::vector<AbyssPlace> distinct_chambers(std::span<const AbyssPeriod> periods) {
    std::vector<AbyssPlace> places;
    std::set<std::uint32_t> seen;
    for (std::uint32_t period = 0; period < periods.size(); ++period) {
        for (std::uint32_t floor = 0; floor < abyss_floors; ++floor) {
            const bool is_new = seen.insert(periods[period].floors[floor]).second;
            for (std::uint32_t chamber = 1; is_new && chamber <= abyss_chambers; ++chamber) {
                places.push_back({.period = period + 1, .floor = first_abyss_floor + floor, .chamber = chamber});
            }
        }
    }
    return places;
}

std::string abyss_name(AbyssPlace place) {
    return "abyss-" + std::to_string(place.period) + "-" + std::to_string(place.floor) +
           (place.chamber > 0 ? "-" + std::to_string(place.chamber) : "") +
           (place.half > 0 ? "-" + std::to_string(place.half) : "");
}

std::string abyss_title(AbyssPlace place) {
    return "Abyss " + std::to_string(place.period) + ", floor " + std::to_string(place.floor) +
           (place.chamber > 0 ? ", chamber " + std::to_string(place.chamber) : "") +
           (place.half > 0 ? ", half " + std::to_string(place.half) : "");
}

std::optional<AbyssPlace> abyss_place_named(std::string_view name) {
    AbyssPlace place;
    const std::array numbers{&place.period, &place.floor, &place.chamber, &place.half};
    constexpr auto words = std::to_array<std::string_view>({"abyss", "floor", "chamber", "half"});
    std::size_t count = 0;
    for (std::size_t digit = 0; (digit = name.find_first_of("0123456789")) != std::string_view::npos; ++count) {
        const std::string word = fold_name(name.substr(0, digit));
        if (count == words.size() || (word != words[count] && (count == 0 || !word.empty()))) {
            return std::nullopt;
        }
        name.remove_prefix(digit);
        const auto read = std::from_chars(name.data(), name.data() + name.size(), *numbers[count]);
        if (*numbers[count] == 0) {
            return std::nullopt;
        }
        name.remove_prefix(static_cast<std::size_t>(read.ptr - name.data()));
    }
    return count >= 2 && fold_name(name).empty() ? std::optional(place) : std::nullopt;
}

Result<Json> abyss_document(const Edition& edition, AbyssPlace place) {
    return guarded([&] {
        // Both are asked for before either is missed.
        const Result<std::vector<AbyssPeriod>> listed = abyss_periods(edition);
        const Json setup = or_throw(abyss_file(edition, abyss_setup_path));
        const std::vector<AbyssPeriod> periods = or_throw(listed);
        check_place(place, periods.size());
        const AbyssPeriod& period = periods[place.period - 1];
        const std::uint32_t file = period.floors[place.floor - first_abyss_floor];
        const Json floor = or_throw(abyss_file(edition, "abyss/floors/" + std::to_string(file) + ".json"));
        Json json = scenario_heading(edition.number);
        json.set("name", abyss_title(place));
        json.set("description", "The Spiral Abyss as it was from " + period.opens + " to " + period.closes + ". " +
                                    (place.chamber == 0 ? "Health and energy carry from chamber to chamber."
                                     : place.half == 0  ? "Its two halves share one clock."
                                                        : "This half has the whole clock to itself."));
        ChamberWriter(*edition.catalog, Cursor(setup), Cursor(floor), place).write(json);
        if (place.half == most_halves) {
            json.find("party")->set("deployed", place.half);
        }
        return json;
    });
}

Result<std::string> builtin_text(const Edition& edition, std::string_view name) {
    if (const std::optional<AbyssPlace> place = abyss_place_named(name)) {
        return in_module<Module::Extras>([&] { return abyss_document(edition, *place); })
            .transform([](const Json& json) { return json_text(json, Layout::Pretty); });
    }
    Result<std::string> text =
        scenario_text(edition, name).transform([](std::string_view view) { return std::string(view); });
    if (!text && fold_name(name).starts_with("abyss") && !find_name(scenario_names(edition), name)) {
        text.error().cause =
            "no chamber \"" + std::string(name) + "\"; a name gives the period, floor and chamber, like abyss-113-12-1";
    }
    return text;
}

}  // namespace campwatch
