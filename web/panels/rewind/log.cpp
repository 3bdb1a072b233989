#include <algorithm>
#include <array>
#include <utility>

#include "core/reports/describe.hpp"
#include "web/panels/inspect/inspect.hpp"
#include "web/panels/rewind/history.hpp"
#include "web/panels/rewind/rewind.hpp"
#include "web/panels/ui/pictures.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"
#include "web/shell.hpp"

namespace campwatch::web::panels {
namespace {

constexpr auto topic_titles =
    std::to_array<std::string_view>({"Changes of state", "Hits", "Reactions", "Broken poise and shields",
                                     "Enemies' moves and strikes", "The party", "Drops, regions and puzzles"});
static_assert(topic_titles.size() == topic_count);

std::optional<Topic> topic_of(const Event& event) {
    using Maybe = std::optional<Topic>;
    return std::visit(Overloaded{
                          [](const event::AreaStruck&) { return Maybe(); },
                          [](const event::StateChanged&) { return Maybe(Topic::States); },
                          [](const event::Damaged&) { return Maybe(Topic::Hits); },
                          [](const event::Reacted&) { return Maybe(Topic::Reactions); },
                          [](const event::PoiseBroken&) { return Maybe(Topic::Poise); },
                          [](const event::ShieldBroken&) { return Maybe(Topic::Poise); },
                          [](const event::EnemyShieldChanged& turned) {
                              return turned.change == ShieldChange::Broken ? Maybe() : Maybe(Topic::Poise);
                          },
                          [](const event::Struck&) { return Maybe(Topic::Strikes); },
                          [](const event::MoveStarted&) { return Maybe(Topic::Strikes); },
                          [](const event::StanceTaken&) { return Maybe(Topic::States); },
                          [](const event::Spawned&) { return Maybe(Topic::States); },
                          [](const PartyEvent&) { return Maybe(Topic::Party); },
                          [](const event::DriverChanged&) { return Maybe(Topic::Party); },
                          [](const auto&) { return Maybe(Topic::World); },
                      },
                      event.body);
}

Colour event_colour(const Event& event) {
    return std::visit(Overloaded{
                          [](const event::StateChanged& change) { return colour_of(change.transition.to); },
                          [](const event::Damaged& hit) { return colour_of(hit.element); },
                          [](const event::Reacted& reacted) { return colour_of(reacted.reaction); },
                          [](const event::PoiseBroken&) { return palette::poise; },
                          [](const event::Struck&) { return palette::health; },
                          [](const PartyEvent&) { return palette::party_health; },
                          [](const auto&) { return shade::faint; },
                      },
                      event.body);
}

bool passes_filters(const LogPanel& log_panel, const World& world, const Event& event) {
    const std::optional<Topic> topic = topic_of(event);
    return topic && !log_panel.hidden[std::to_underlying(*topic)] &&
           (!log_panel.filtered_for || subject_of(event) == log_panel.filtered_for) &&
           (log_panel.query.empty() || matches(described(describe_event, world, event), log_panel.query));
}

void filter_log(App& app, const EventLog& log) {
    LogPanel& log_panel = app.panels.log_panel;
    constexpr std::size_t events_between_looks_at_the_clock = 256;
    const EntityId subject = log_panel.selected_only ? app.view.selected : EntityId{};
    if (std::exchange(log_panel.filtered_for, subject) != subject) {
        log_panel.cursor = {};
    }
    if (reset_if_stale(log_panel.cursor, log)) {
        log_panel.lines.clear();
        log_panel.lines.reserve(log.events.capacity());
    }
    const double deadline = slice_deadline(app.fight);
    for (std::size_t& read = log_panel.cursor.events_read; read < log.events.size(); ++read) {
        if (read % events_between_looks_at_the_clock == 0 && shell::milliseconds() > deadline) {
            app.panels.animating = true;
            return;
        }
        if (passes_filters(log_panel, world_of(app.fight), log.events[read])) {
            log_panel.lines.push_back(static_cast<std::uint32_t>(read));
        }
    }
}

float log_line_height() { return is_narrow() ? 28_px : 19_px; }

void draw_log_line(App& app, const Event& event, std::size_t line) {
    const Pressed press =
        list_row(static_cast<int>(line), event.tick == playhead_of(app.fight) && !app.fight.playing, log_line_height());
    name_widget(Text("log/", line));
    const bool past = line < app.panels.log_panel.lines_past;
    const Text words = described(describe_event, world_of(app.fight), event);
    Box box = press.box.inset(4_px, 0.0F);
    paint_text(box.cut_left(46_px), Text(Time{to_seconds(event.tick)}),
               {.colour = shade::faint, .font = Font::Small, .align = Align::Right});
    const auto* hit = std::get_if<event::Damaged>(&event.body);
    const ImVec2 bullet = box.cut_left(20_px).centre();
    const Colour colour = faded(event_colour(event), past ? 1.0F : 0.4F);
    hit != nullptr ? paint_element(bullet, hit->element, 11_px, colour) : paint_icon(bullet, Icon::Dot, colour, 0.7F);
    paint_text(box, words, {.colour = past ? palette::text : shade::faint});
    if (begin_tip()) {
        paragraph(words, {});
        if (hit != nullptr) {
            paragraph(described(describe_sum, *hit));
            paragraph(described(describe_application, *hit));
        }
        end_tip();
    }
    if (press.clicked) {
        scrub_to(app.fight, event.tick);
        if (hit != nullptr) {
            explain_hit(app.panels.hit_panel, app.panels.layout, event);
        } else if (const EntityId subject = subject_of(event);
                   subject.type == EntityType::Enemy || subject.type == EntityType::Puzzle) {
            select(app.view, subject);
        }
    }
}

// Keeps the latest past line in sight as the playhead moves, and otherwise leaves the scrolling to the reader.
void follow_playhead(LogPanel& log_panel, const Fight& fight, const EventLog& log) {
    const auto end = std::ranges::upper_bound(log_panel.lines, playhead_of(fight), {},
                                              [&log](std::uint32_t index) { return log.events[index].tick; });
    const auto past = static_cast<std::size_t>(end - log_panel.lines.begin());
    const bool moved = std::exchange(log_panel.lines_past, past) != past || ImGui::IsWindowAppearing();
    const float y = static_cast<float>(past) * log_line_height();
    const bool in_sight = y > ImGui::GetScrollY() && y <= ImGui::GetScrollY() + ImGui::GetWindowHeight();
    if (moved && !in_sight && !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        ImGui::SetScrollY(y - ImGui::GetWindowHeight());
    }
}

}  // namespace

void draw_log_filters(App& app) {
    LogPanel& log_panel = app.panels.log_panel;
    const Button filters{.name = "log/filters",
                         .label = "Filter",
                         .icon = Icon::Down,
                         .on = log_panel.selected_only || std::ranges::contains(log_panel.hidden, true)};
    bool changed = search_field("log/search", "Search the log", log_panel.query, room() - width_of(filters) - 6_px);
    ImGui::SameLine();
    if (begin_menu(filters, 240_px)) {
        toggle("log/selected", "Only the selected enemy", log_panel.selected_only);
        ImGui::Separator();
        for (std::size_t topic = 0; topic < topic_titles.size(); ++topic) {
            bool shown = !log_panel.hidden[topic];
            changed = toggle(Text("log/topic/", topic), topic_titles[topic], shown) || changed;
            log_panel.hidden[topic] = !shown;
        }
        end_menu();
    }
    if (changed) {
        log_panel.cursor = {};
    }
}

void draw_log(App& app) {
    LogPanel& log_panel = app.panels.log_panel;
    const EventLog& log = whole_log(app.panels.history);
    filter_log(app, log);
    if (log.first > 0) {
        paragraph(
            Text("This fight has too many events to hold at once. These start at ", Time{to_seconds(log.first)}, "."));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
    begin_scroll("lines");
    follow_playhead(log_panel, app.fight, log);
    if (log_panel.lines.empty()) {
        paragraph(log.events.empty() ? "Nothing has happened yet." : "No event matches.");
    }
    clipped(log_panel.lines.size(),
            [&](std::size_t line) { draw_log_line(app, log.events[log_panel.lines[line]], line); });
    end_scroll();
    ImGui::PopStyleVar();
}

}  // namespace campwatch::web::panels
