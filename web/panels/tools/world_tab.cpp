#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "core/reports/describe.hpp"
#include "core/world/queries.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/layout.hpp"
#include "web/panels/tools/tools.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/saves.hpp"

namespace campwatch::web::panels {
namespace {

constexpr std::int64_t seconds_an_hour = 3600;

Text two_digits(std::int64_t count) { return Text(count < 10 ? "0" : "", count); }

void draw_calendar(const Clock& clock) {
    using namespace std::chrono;
    const sys_seconds local{seconds(clock.unix_seconds + clock.utc_offset_seconds)};
    const year_month_day date(floor<days>(local));
    const hh_mm_ss time(local - floor<days>(local));
    const int year = static_cast<int>(date.year());
    const std::int64_t offset = std::abs(clock.utc_offset_seconds) / 60;
    Box box = take(font(Font::Display)->FontSize);
    box.cut_left(paint_text(box, Text(two_digits(time.hours().count()), ":", two_digits(time.minutes().count())),
                            {.font = Font::Display}) +
                 8_px);
    paint_text(box,
               Text(year / 100, two_digits(year % 100), "-", two_digits(static_cast<unsigned>(date.month())), "-",
                    two_digits(static_cast<unsigned>(date.day())), " UTC", clock.utc_offset_seconds < 0 ? "−" : "+",
                    two_digits(offset / 60), ":", two_digits(offset % 60)),
               small_figure);
}

void draw_clock(Fight& fight) {
    const World& world = world_of(fight);
    draw_calendar(clock_of(world));
    const std::int64_t to_reset = seconds_until_reset(clock_of(world), rules_of(world));
    const float width = share_of_room(4);
    for (const std::int64_t hours : {1, 12}) {
        if (button({.name = Text("clock/", hours, "h"),
                    .label = Text("+", hours, " h"),
                    .tip = "Move the calendar on. The fight's own time stays.",
                    .width = width})) {
            submit(fight, command::AdvanceClock{hours * seconds_an_hour});
        }
        ImGui::SameLine();
    }
    if (button({.name = "clock/reset",
                .label = "Next reset",
                .tip = Text("The daily reset, in ", Span{to_reset}, ". Camps with an elite are due then."),
                .width = room()})) {
        submit(fight, command::AdvanceClock{to_reset});
    }
}

void draw_world_level(Fight& fight) {
    const std::int32_t current = world_of(fight).world_level;
    if (!begin_choice("world_level", Text("World Level ", current))) {
        tip("Raises enemies' levels. Changing it spawns every camp anew.");
        return;
    }
    for (std::int32_t level = 0; level <= limits::world_level; ++level) {
        if (option(Text("World Level ", level), level == current) && level != current) {
            submit(fight, command::SetWorldLevel{level});
        }
    }
    end_menu();
}

void draw_defeats(Fight& fight) {
    const World& world = world_of(fight);
    const std::vector<Defeat>& defeats = world.territory.defeats;
    if (!section("world/due", "Who is due when", true, Text(defeats.size()))) {
        return;
    }
    paragraph(defeats.empty() ? "Nobody has been defeated."
                              : "Once due, an enemy returns when its camp next spawns, never in view.");
    clipped(defeats.size(), [&](std::size_t index) {
        fact(described(describe_key, world, enemy_id(defeats[index].spawn)), due_text(world, defeats[index]));
        tip(return_condition(world, defeats[index]));
    });
}

void draw_bag(const World& world) {
    const Loot& loot = world.loot;
    if (!section("world/bag", "Bag", true,
                 loot.drops.empty() ? Text() : Text(loot.drops.size(), " more on the ground"))) {
        return;
    }
    if (loot.adventure_exp > 0) {
        fact("Adventure EXP", Text(loot.adventure_exp));
    } else if (loot.bag.empty()) {
        paragraph("Empty. Walk over drops to pick them up.");
    }
    clipped(loot.bag.size(), [&](std::size_t index) {
        fact(item_text(*world.scenario->catalog, loot.bag[index].item), Text(loot.bag[index].count));
    });
}

void draw_save(App& app) {
    if (!section("world/save", "Save", true, is_kept(app.fight) ? "kept in this browser" : "not being kept")) {
        return;
    }
    if (is_kept(app.fight)) {
        paragraph("Defeats, the bag, teams, levels and tuning outlast a reload.");
    } else if (app.fight.saving.diverged) {
        paragraph("You have gone back on what was saved. The save is left as it is until you say otherwise.");
        if (button({.name = "save/replace", .label = "Save this instead", .width = room()})) {
            save_diverged_world(app.fight);
        }
    } else {
        paragraph(is_saving(app.fight)
                      ? "The browser is not keeping this world. Export it before you leave."
                      : "Only your own persistent world, such as the overworld, is kept. A link never touches it.");
    }
    const float width = share_of_room(2);
    if (button({.name = "save/export", .label = "Export…", .width = width})) {
        export_save(app.fight);
    }
    ImGui::SameLine();
    if (button({.name = "save/import", .label = "Import…", .width = width})) {
        ask_for_file(app);
    }
    if (button({.name = "save/afresh",
                .label = "Start afresh…",
                .enabled = scenario_of(app.fight).persistent,
                .width = room()})) {
        start_afresh(app);
    }
}

}  // namespace

void draw_world(App& app) {
    draw_clock(app.fight);
    ImGui::Spacing();
    draw_world_level(app.fight);
    if (button({.name = "world/map", .label = "Map and teleport", .icon = Icon::Map, .width = room()})) {
        show_large_view(app.panels.layout, "map");
    }
    if (const std::optional<Party>& party = world_of(app.fight).party) {
        if (bool ghost = party->ghost; toggle("ghost", "The character is a ghost", ghost)) {
            submit(app.fight, command::SetGhost{ghost});
        }
        tip("Enemies cannot see a ghost, and drop it as their target.");
    }
    draw_defeats(app.fight);
    draw_bag(world_of(app.fight));
    draw_save(app);
}

}  // namespace campwatch::web::panels
