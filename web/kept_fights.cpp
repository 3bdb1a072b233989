#include "web/kept_fights.hpp"

#include <utility>

#include "core/json/json_cursor.hpp"
#include "core/saves/replay_file.hpp"
#include "web/bridge.hpp"
#include "web/downloads.hpp"
#include "web/panels/ui/words.hpp"
#include "web/saves.hpp"
#include "web/session.hpp"
#include "web/shell.hpp"

namespace campwatch::web {
namespace {

constexpr std::string_view tab_fight_key = "fight";

bool keeps_fights(const App& app) { return !app.view.screen.embedded && !app.editor.open; }

Result<void> open_kept_link(App& app, std::string_view link, Keeping keeping) {
    return with_extras([&] {
        return read_link(link).transform([&](Replay&& replay) {
            open_replay(app, std::move(replay));
            app.fight.keeping = std::move(keeping);
        });
    });
}

}  // namespace

bool is_listed(const App& app) { return keeps_fights(app) && app.fight.keeping.edited && !is_kept(app.fight); }

void keep_fight(App& app) {
    Keeping& keeping = app.fight.keeping;
    keeping.dirty = false;
    if (!keeps_fights(app) || (keeping.borrowed && !keeping.edited)) {
        return;
    }
    const bool reopens = !is_saving(app.fight) && (keeping.edited || keeping.from_outside);
    const std::string link =
        reopens || is_listed(app) ? write_link(replay_of(app.fight, app.view, app.fight.timeline.seek_goal())) : "";
    keeping.refused = false;
    if (is_listed(app)) {
        const Json id = call_shell("listFight", {keeping.id, panels::name_or_untitled(scenario_of(app.fight)), link});
        keeping.refused = id.is_null();
        keeping.id = keeping.refused ? keeping.id : *id.as<std::string>();
    }
    const Json entry = Json::object({{"id", keeping.id}, {"edited", keeping.edited}, {"link", link}});
    shell::set_tab_text(tab_fight_key, reopens ? json_text(entry) : "");
}

void say_where_kept(const Fight& left) {
    const std::string name = "Your fight in “" + std::string(panels::name_or_untitled(scenario_of(left))) + "”";
    if (!left.keeping.refused) {
        notify(name + " is kept in the Gallery, under Recent fights.");
        return;
    }
    shell::offer(name + " could not be kept in this browser. This is the last chance to save it.",
                 {{"Save as a file", [replay = replay_of(left, {}, left.timeline.seek_goal())] {
                       shell::download("campwatch-replay.json", write_replay(replay));
                   }}});
}

bool has_unkept_work(const App& app) {
    return (is_listed(app) && app.fight.keeping.refused) || (app.editor.shown_scenario && app.editor.draft.unsaved);
}

bool resume_kept_fight(App& app) {
    const auto open = [&app](Cursor json) {
        const Keeping keeping{.id = json["id"].text(), .edited = json["edited"].flag(), .from_outside = true};
        return open_kept_link(app, json["link"].text(), keeping).has_value();
    };
    return read_json(shell::tab_text(tab_fight_key), open).value_or(false);
}

void forget_kept_fight() { shell::set_tab_text(tab_fight_key, ""); }

std::vector<KeptFight> recent_fights() {
    const Json list = call_shell("recentFights");
    std::vector<KeptFight> fights;
    for (const Cursor json : Cursor(list).items()) {
        fights.push_back({json["id"].text(), json["title"].text(), json["link"].text(), json["when"].text()});
    }
    return fights;
}

Result<void> open_kept_fight(App& app, const KeptFight& kept) {
    // The open one may have changed since it was listed.
    if (kept.id == app.fight.keeping.id) {
        return {};
    }
    return open_kept_link(app, kept.link, {.id = kept.id, .edited = true});
}

void delete_kept_fight(Fight& open, const std::string& id) {
    call_shell("unlistFight", {id});
    if (open.keeping.id == id) {
        open.keeping = {.from_outside = true};
    }
}

}  // namespace campwatch::web
