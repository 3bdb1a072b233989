#include "web/keyboard.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "web/downloads.hpp"
#include "web/editor/editor.hpp"
#include "web/page.hpp"

namespace campwatch::web {
namespace {

constexpr auto editing_keys = std::to_array<std::pair<std::string_view, ImGuiKey>>({
    {"ArrowLeft", ImGuiKey_LeftArrow},
    {"ArrowRight", ImGuiKey_RightArrow},
    {"ArrowUp", ImGuiKey_UpArrow},
    {"ArrowDown", ImGuiKey_DownArrow},
    {"Delete", ImGuiKey_Delete},
    {"Backspace", ImGuiKey_Backspace},
    {"Escape", ImGuiKey_Escape},
});
constexpr std::string_view command_letters = "dyz";

ImGuiKey imgui_key(std::string_view code, std::string_view key, bool command) {
    const auto found = std::ranges::find(editing_keys, key, [](const auto& each) { return each.first; });
    if (found != editing_keys.end()) {
        return found->second;
    }
    // Shortcuts go by the letter, or by the key's place where the layout has no Latin letters.
    const std::string_view name = key.size() == 1 || !code.starts_with("Key") ? key : code.substr(3);
    const char letter = name.size() == 1 ? static_cast<char>(std::tolower(name[0])) : ' ';
    return command && command_letters.contains(letter) ? static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'a'))
                                                       : ImGuiKey_None;
}

}  // namespace

void set_modifiers(Modifiers modifiers) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, modifiers.command);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Alt, modifiers.alt);
}

bool key_down(Page& page, std::string_view code, std::string_view key, Modifiers modifiers, bool repeat) {
    const ImGuiKey editing = imgui_key(code, key, modifiers.command);
    const std::optional<bool> edited = modifiers.alt ? std::optional<bool>() : if_tools([&] {
        return editor::press_key(page.app, code, editing, !modifiers.command && !repeat, modifiers.shift);
    });
    const bool bound =
        edited ? *edited : !modifiers.command && press_key(page.app, page.controls, code, modifiers.alt, repeat);
    run_panels(page);
    return bound;
}

void tell_field(Page& page, panels::FieldEvent event) {
    if (panels::is_typing()) {
        panels::open_field().event = event;
        run_panels(page);
        run_panels(page);
    }
}

}  // namespace campwatch::web
