#include "web/pointer.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/keyboard.hpp"
#include "web/page.hpp"

namespace campwatch::web {
namespace {

// How far a press may move and still be a click, in CSS pixels. A finger, or the mouse in a fight, gets more.
constexpr float mouse_slack = 5.0F;
constexpr float loose_slack = 12.0F;
constexpr float radians_a_pixel = 0.006F;
constexpr float zoom_a_notch = 1.15F;
constexpr Tick hold_after = 12;

void show_imgui(const Contact& contact) {
    ImGui::GetIO().AddMouseSourceEvent(contact.finger ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
    ImGui::GetIO().AddMousePosEvent(contact.pixel.x, contact.pixel.y);
}

// The panels see each edge of a click at once, so none is lost between two slow frames.
void click_imgui(Page& page, Button button, bool down) {
    constexpr std::array buttons{ImGuiMouseButton_Left, ImGuiMouseButton_Middle, ImGuiMouseButton_Right};
    ImGui::GetIO().AddMouseButtonEvent(buttons[std::to_underlying(button)], down);
    run_panels(page);
    run_panels(page);
}

// The innermost window under the pointer that has somewhere to scroll, or 0.
ImGuiID scrollable_window() {
    const ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
    while (window != nullptr &&
           (window->ScrollMax.y == 0.0F || (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0)) {
        window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
    }
    return window == nullptr ? 0 : window->ID;
}

void drag_ground(View& view, glm::vec2 pixels) {
    const Lens& lens = view.lens;
    const float slant = std::max(-lens.ahead.z, 0.35F);
    const glm::vec2 right = lens.right;
    const glm::vec2 away{-right.y, right.x};
    pan_camera(view.camera, ((away * (pixels.y / slant)) - (right * pixels.x)) * (lens.distance / lens.focal));
}

void pinch(View& view, const Contact& moved, glm::vec2 from, const Contact& other) {
    const float before = glm::distance(from, other.pixel);
    const float after = glm::distance(moved.pixel, other.pixel);
    if (before > 1.0F && after > 1.0F) {
        zoom_camera(view.camera, before / after);
    }
    if (view.camera.follow == Follow::Nobody) {
        drag_ground(view, (moved.pixel - from) / 2.0F);
    }
}

void click_view(Page& page, glm::vec2 pixel) {
    App& app = page.app;
    if (page.app.editor.open) {
        if_tools([&] { editor::click(app, {pixel, entity_at(page, pixel)}); });
        return;
    }
    if (app.view.tool == Tool::Strike) {
        if (const auto strike = strike_at(page, pixel)) {
            land_strike(app, *strike);
        }
        return;
    }
    const EntityId picked = entity_at(page, pixel);
    const bool fighting = app.view.tool == Tool::Play && app.fight.playing;
    const Event* hit = fighting ? nullptr : number_at(page.labels, pixel);
    if (hit != nullptr) {
        app.panels.requests.explain = *hit;
    }
    if (picked || (hit == nullptr && app.view.tool == Tool::Select)) {
        select(app.view, picked);
    }
    // Also for one that was selected already, whose inspector may have been put away.
    if (picked && app.view.tool == Tool::Select) {
        panels::show_tab(app.panels.layout, "inspector");
    }
    if (app.view.tool == Tool::Play && hit == nullptr && world_of(app.fight).party) {
        if (picked.type == EntityType::Enemy && picked != world_of(app.fight).party->selected) {
            submit(app.fight, command::Target{picked});
        }
        set_control(app, page.controls, Control::Attack, true);
        set_control(app, page.controls, Control::Attack, false);
    }
}

// What a press becomes once it has moved.
void start_drag(Page& page, const Contact& contact) {
    Pointer& pointer = page.pointer;
    const glm::vec2 travel = contact.pixel - pointer.start;
    if (pointer.gesture == Gesture::Click && pointer.button == Button::Left && page.app.editor.open &&
        if_tools([&] { return editor::grab(page.app, {pointer.start, entity_at(page, pointer.start)}); })) {
        pointer.gesture = Gesture::Edit;
    } else if (pointer.gesture == Gesture::Click) {
        pointer.gesture = pointer.button == Button::Left ? Gesture::Orbit : Gesture::Pan;
    } else if (pointer.scrolled_window != 0 && std::abs(travel.y) > std::abs(travel.x)) {
        pointer.gesture = Gesture::PanelScroll;
    } else {
        pointer.gesture = Gesture::Panel;
        click_imgui(page, Button::Left, true);
    }
}

void end_gesture(Page& page, const Contact& contact, bool cancelled) {
    Pointer& pointer = page.pointer;
    const Gesture gesture = std::exchange(pointer.gesture, Gesture::None);
    const bool tapped = gesture == Gesture::PanelTouch && !cancelled;
    page.widgets.tap_acted = !GImGui->OpenPopupStack.empty();
    if (tapped) {
        click_imgui(page, Button::Left, true);
        click_imgui(page, Button::Left, false);
    } else if (gesture == Gesture::Panel) {
        show_imgui(contact);
        run_panels(page);
        click_imgui(page, pointer.button, false);
    } else if (gesture == Gesture::Edit) {
        if_tools([&] { editor::drop(page.app, cancelled); });
    } else if (gesture == Gesture::Attack) {
        set_control(page.app, page.controls, Control::Attack, false);
    } else if (gesture == Gesture::Click && !cancelled && pointer.button == Button::Left) {
        click_view(page, pointer.start);
    } else if (gesture == Gesture::Click && !cancelled && pointer.button == Button::Middle) {
        page.app.editor.open ? if_tools([&page] { editor::frame_selection(page.app); }) : frame_fight(page.app);
    }
    // A lifted finger is over nothing, unless its tap did nothing but ask for an explanation.
    if (contact.finger && (!tapped || page.widgets.tap_acted)) {
        pointer_leave(page);
    }
}

}  // namespace

void pointer_down(Page& page, const Contact& contact, Button button) {
    App& app = page.app;
    Pointer& pointer = page.pointer;
    app.view.screen.touch = contact.finger;
    if (pointer.gesture != Gesture::None) {
        const bool in_view = pointer.gesture < Gesture::Attack;
        if (contact.finger && in_view && !pointer.contacts.full()) {
            pointer.contacts.push_back(contact);
            pointer.gesture = Gesture::Pinch;
        } else if (button == Button::Right && app.view.tool == Tool::Play && pointer.gesture < Gesture::Panel) {
            set_control(app, page.controls, Control::Dash, true);
        }
        return;
    }
    page.widgets.pad.in_use = false;
    tell_field(page, panels::FieldEvent::Left);
    show_imgui(contact);
    run_panels(page);
    pointer = {.pixel = contact.pixel,
               .gesture = Gesture::Click,
               .button = button,
               .start = contact.pixel,
               .start_tick = app.fight.timeline.tick(),
               .contacts = {contact}};
    if (ImGui::GetIO().WantCaptureMouse && contact.finger) {
        pointer.gesture = Gesture::PanelTouch;
        pointer.scrolled_window = scrollable_window();
    } else if (ImGui::GetIO().WantCaptureMouse) {
        pointer.gesture = Gesture::Panel;
        click_imgui(page, button, true);
    } else if (button == Button::Right && app.view.tool == Tool::Play) {
        pointer.gesture = Gesture::Orbit;
        set_control(app, page.controls, Control::Dash, true);
    }
}

void pointer_move(Page& page, const Contact& contact) {
    App& app = page.app;
    Pointer& pointer = page.pointer;
    Contact* known = std::ranges::find(pointer.contacts, contact.id, &Contact::id);
    if (pointer.gesture == Gesture::None) {
        app.view.screen.touch = contact.finger;
        pointer.pixel = contact.pixel;
        show_imgui(contact);
    }
    if (known == pointer.contacts.end()) {
        return;
    }
    const float slack =
        (contact.finger || app.view.tool == Tool::Play ? loose_slack : mouse_slack) * app.view.screen.scale;
    if (pointer.gesture == Gesture::Click || pointer.gesture == Gesture::PanelTouch) {
        if (glm::distance(contact.pixel, pointer.start) <= slack) {
            return;
        }
        start_drag(page, contact);
    }
    const glm::vec2 from = std::exchange(known->pixel, contact.pixel);
    const glm::vec2 step = contact.pixel - from;
    pointer.pixel = contact.pixel;
    if (pointer.gesture == Gesture::Orbit || pointer.gesture == Gesture::Attack) {
        const glm::vec2 turn = step * (radians_a_pixel / app.view.screen.scale);
        turn_camera(app.view.camera, turn.x, turn.y);
    } else if (pointer.gesture == Gesture::Edit) {
        if_tools([&] { editor::drag_to(app, contact.pixel); });
    } else if (pointer.gesture == Gesture::Pan) {
        drag_ground(app.view, step);
    } else if (pointer.gesture == Gesture::Pinch && pointer.contacts.full()) {
        pinch(app.view, contact, from, pointer.contacts[known == pointer.contacts.begin() ? 1 : 0]);
    } else if (pointer.gesture == Gesture::Panel) {
        show_imgui(contact);
    } else if (ImGuiWindow* window = ImGui::FindWindowByID(pointer.scrolled_window)) {
        ImGui::SetScrollY(window,
                          (window->ScrollTarget.y < FLT_MAX ? window->ScrollTarget.y : window->Scroll.y) - step.y);
    }
}

void pointer_up(Page& page, const Contact& contact, Button button, bool cancelled) {
    Pointer& pointer = page.pointer;
    if (button == Button::Right) {
        set_control(page.app, page.controls, Control::Dash, false);
    }
    if (button != pointer.button && !cancelled) {
        return;
    }
    pointer.contacts.erase_if([&](const Contact& each) { return each.id == contact.id; });
    if (pointer.contacts.empty()) {
        end_gesture(page, contact, cancelled);
    }
}

void pointer_leave(Page& page) {
    if (page.pointer.gesture == Gesture::None) {
        page.pointer.pixel.reset();
        ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
    }
}

void click_panel(Page& page, glm::vec2 pixel) {
    show_imgui({.pixel = pixel});
    run_panels(page);
    click_imgui(page, Button::Left, true);
    click_imgui(page, Button::Left, false);
    pointer_leave(page);
}

void turn_wheel(Page& page, glm::vec2 notches) {
    // A row that scrolls out of sight would take its typed value with it.
    if (!panels::open_field().is_search) {
        tell_field(page, panels::FieldEvent::Left);
    }
    run_panels(page);
    if (ImGui::GetIO().WantCaptureMouse) {
        ImGui::GetIO().AddMouseWheelEvent(-notches.x, -notches.y);
    } else {
        zoom_camera(page.app.view.camera, std::pow(zoom_a_notch, notches.y));
    }
}

void update_held_press(Page& page) {
    Pointer& pointer = page.pointer;
    if (pointer.gesture == Gesture::Click && pointer.button == Button::Left && page.app.view.tool == Tool::Play &&
        page.app.fight.timeline.tick() - pointer.start_tick >= hold_after) {
        pointer.gesture = Gesture::Attack;
        set_control(page.app, page.controls, Control::Attack, true);
        page.controls.attack_since = pointer.start_tick;
    }
}

std::optional<glm::vec2> pixel_in_view(const Page& page) {
    const bool free = page.pointer.gesture <= Gesture::Click && !ImGui::GetIO().WantCaptureMouse;
    return free && !page.app.view.screen.touch ? page.pointer.pixel : std::nullopt;
}

EntityId entity_at(const Page& page, glm::vec2 pixel) {
    const Screen& screen = page.app.view.screen;
    return pick_figure(page.frame, page.app.view.lens, pixel,
                       (screen.touch ? 2 * loose_slack : mouse_slack) * screen.scale);
}

std::optional<command::Strike> strike_at(const Page& page, glm::vec2 pixel) {
    const World& world = world_of(page.app.fight);
    command::Strike strike = page.app.view.strike;
    const EntityId picked = entity_at(page, pixel);
    const std::optional<Row> row = find_row(world.enemies, picked);
    const std::optional<Vec2> spot = row ? world.enemies.bodies[*row].position : ground_at(page.app.view.lens, pixel);
    if (!spot || (strike.shape.kind == ShapeKind::Single && !row)) {
        return std::nullopt;
    }
    if (strike.shape.kind == ShapeKind::Single) {
        strike.target = picked;
    }
    strike.origin = *spot;
    // A fan or a rectangle points away from the camera, turned by the tool's own angle.
    strike.degrees = std::remainder(strike.degrees + glm::degrees(page.app.view.camera.shown.yaw), 360.0);
    return strike;
}

}  // namespace campwatch::web
