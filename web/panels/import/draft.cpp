#include "web/panels/import/draft.hpp"

#include <algorithm>
#include <utility>

#include "core/content/builtin.hpp"
#include "core/json/json_cursor.hpp"
#include "web/downloads.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

constexpr std::string_view import_key = "import";

ImportDraft import_from(Cursor json) {
    ImportDraft draft = read_draft(json["file"].text(), json["text"].text());
    if (!draft.team) {
        return draft;
    }
    draft.choices = {.camps = json["camps"].text()};
    draft.camps_title = json["camps_title"].text();
    for (const Cursor pick : json["picks"].items(1, std::min(team_size, draft.team->members.size()))) {
        const auto last_character = static_cast<std::uint32_t>(builtin_catalog()->characters.size() - 1);
        draft.choices.picks.push_back({.member = pick["member"].whole<std::size_t>(0, draft.team->members.size() - 1),
                                       .substitute = pick.find("substitute").transform([&](Cursor substitute) {
                                           return substitute.whole<std::uint32_t>(0, last_character);
                                       })});
    }
    draft.choices.world_level =
        json.find("world_level").transform([](Cursor level) { return level.whole(0, limits::world_level); });
    reimport(draft);
    return draft;
}

void import_as_chosen(ImportDraft& draft) {
    draft.imported = draft.team.and_then([&draft](const ForeignTeam& team) {
        draft.cast = cast_of(team, draft.choices);
        return import_team(team, draft.choices);
    });
}

}  // namespace

ImportDraft read_draft(std::string file_name, std::string text) {
    const bool is_json = text.find('{') != std::string::npos && text.find('{') == text.find_first_not_of(" \t\r\n");
    const TeamFormat format = team_format_of(text).value_or(is_json ? TeamFormat::Good : TeamFormat::Gcsim);
    ImportDraft draft{.file_name = std::move(file_name),
                      .team = format == TeamFormat::Good ? read_good(text) : read_gcsim(text)};
    draft.text = std::move(text);
    if (draft.team) {
        draft.choices = usual_choices(*draft.team);
    }
    reimport(draft);
    return draft;
}

void carry_choices(const ImportDraft& before, ImportDraft& draft) {
    if (!before.team || !draft.team || before.team->format != draft.team->format) {
        return;
    }
    const std::vector<ForeignMember>& members = draft.team->members;
    std::vector<TeamPick> carried;
    for (const TeamPick& pick : before.choices.picks) {
        const auto found = std::ranges::find(members, before.team->members[pick.member].name, &ForeignMember::name);
        if (found != members.end()) {
            carried.push_back(
                {.member = static_cast<std::size_t>(found - members.begin()), .substitute = pick.substitute});
        }
    }
    std::vector<TeamPick>& picks = draft.choices.picks;
    if (draft.team->format == TeamFormat::Good && !carried.empty()) {
        picks = carried;
    }
    for (TeamPick& pick : picks) {
        const auto same = std::ranges::find(carried, pick.member, &TeamPick::member);
        pick = same != carried.end() ? *same : pick;
    }
    draft.choices.camps = before.choices.camps;
    draft.choices.world_level = before.choices.world_level;
    draft.camps_title = before.camps_title;
    reimport(draft);
}

void keep_import(const ImportDraft& draft) {
    const auto optional_json = [](const auto& value) { return value ? Json(*value) : Json(); };
    const auto pick_json = [&](const TeamPick& pick) {
        return Json::object({{"member", pick.member}, {"substitute", optional_json(pick.substitute)}});
    };
    shell::set_tab_text(import_key,
                        json_text(Json::object({{"file", draft.file_name},
                                                {"text", draft.text},
                                                {"picks", json_array(draft.choices.picks, pick_json)},
                                                {"camps", draft.choices.camps},
                                                {"camps_title", draft.camps_title},
                                                {"world_level", optional_json(draft.choices.world_level)}})));
}

void recall_import(ImportPanel& import_panel) {
    if (std::exchange(import_panel.looked_in_store, true) || import_panel.draft) {
        return;
    }
    if (Result<ImportDraft> draft = read_json(shell::tab_text(import_key), import_from)) {
        import_panel.draft = std::move(*draft);
    }
}

bool holds_config(const ImportPanel& import_panel) {
    return import_panel.draft && (!import_panel.draft->team || import_panel.draft->team->format == TeamFormat::Gcsim);
}

void reimport(ImportDraft& draft) {
    draft.lacks_files = !without_misses([&draft] { import_as_chosen(draft); }) && !draft.imported;
}

}  // namespace campwatch::web::panels
