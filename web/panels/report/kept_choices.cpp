// The report's choices in this tab's store.
#include <utility>

#include "core/json/json_values.hpp"
#include "core/saves/link.hpp"
#include "web/downloads.hpp"
#include "web/panels/report/choices.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels::report {
namespace {

constexpr std::string_view choices_key = "report";

std::string link_to(const Start& start) { return write_link({.recording = {.start = start}}); }

Choices choices_from(Cursor json) {
    const auto start_from = [](Cursor link) { return or_throw(read_link(link.text())).recording.start; };
    const auto foes_from = [](Cursor foes) {
        return static_cast<Foes>(foes.whole(0, int{std::to_underlying(Foes::Given)}));
    };
    return {
        .foes = json.find("foes").transform(foes_from),
        .built_in = json["built_in"].text(),
        .world_level =
            json.find("world_level").transform([](Cursor level) { return level.whole(0, limits::world_level); }),
        .place = abyss_place_named(json["place"].text()).value_or(Choices{}.place),
        .given = json.find("given").transform(start_from),
        .kept = json.find("kept").transform(start_from),
        .runs = json["runs"].whole<std::uint32_t>(1, most_compared_runs),
        .seed = json.find("seed").transform([](Cursor seed) { return seed_from(seed); }),
        .time_limit = json.find("ticks").transform([](Cursor ticks) { return ticks.whole(1, limits::replay_ticks); })};
}

Choices stored_choices() { return read_json(shell::tab_text(choices_key), choices_from).value_or(Choices{}); }

}  // namespace

void note_choices(ReportPanel& panel) {
    const Choices& choices = panel.choices;
    Json json =
        Json::object({{"built_in", choices.built_in}, {"place", abyss_name(choices.place)}, {"runs", choices.runs}});
    const auto add = [&json](std::string_view key, const auto& value, const auto& write) {
        if (value) {
            json.set(key, write(*value));
        }
    };
    const auto number = [](auto value) { return Json(static_cast<int>(value)); };
    add("foes", choices.foes, number);
    add("world_level", choices.world_level, number);
    add("given", choices.foes == Foes::Given ? choices.given : std::nullopt, link_to);
    add("kept", choices.kept, link_to);
    add("seed", choices.seed, seed_json);
    add("ticks", choices.time_limit, number);
    shell::set_tab_text(choices_key, json_text(json));
    panel.looked_in_store = true;
    panel.prepared_for.reset();
}

Result<void> recall_choices(ReportPanel& panel) {
    if (panel.looked_in_store) {
        return {};
    }
    return without_misses([&panel] { panel.choices = stored_choices(); }).transform([&panel] {
        panel.looked_in_store = true;
    });
}

}  // namespace campwatch::web::panels::report
