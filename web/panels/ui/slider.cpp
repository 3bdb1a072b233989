#include "web/panels/ui/slider.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "web/app.hpp"
#include "web/panels/ui/widget_state.hpp"
#include "web/panels/ui/widgets.hpp"

namespace campwatch::web::panels {
namespace {

double shown_scale(const Slider& slider) { return slider.percent ? 100.0 : 1.0; }

// A default at the very bottom of its range is moved up to a quarter of the bar.
float bend_of(const Slider& slider) {
    constexpr float place = 0.25F;
    const auto share = static_cast<float>((slider.usual - slider.least) / (slider.most - slider.least));
    return share > 0.0F && share < 0.15F ? std::log(share) / std::log(place) : 1.0F;
}

double share_on_bar(const Slider& slider, double value) {
    const double range = slider.most - slider.least;
    const double share = range > 0.0 ? std::clamp((value - slider.least) / range, 0.0, 1.0) : 0.0;
    return std::pow(static_cast<float>(share), 1.0F / bend_of(slider));
}

double value_on_bar(const Slider& slider, double share) {
    return slider.least + ((slider.most - slider.least) * std::pow(static_cast<float>(share), bend_of(slider)));
}

// The first of 1, 2, 5, 10, 20… that is not much finer than `least`.
double round_step(double least) {
    const double decade = power_of_ten(std::floor(std::log10(least)));
    const double digit = least / decade;
    return decade * (digit < 1.4 ? 1.0 : digit < 2.5 ? 2.0 : digit < 6.0 ? 5.0 : 10.0);
}

double dragged_value(const Slider& slider, Box bar) {
    const float x = ImGui::GetMousePos().x;
    if (slider.resets && std::abs(x - bar.x_at(share_on_bar(slider, slider.usual))) < 2_px) {
        return slider.usual;
    }
    const double share = std::clamp((x - bar.min.x) / bar.width(), 0.0F, 1.0F);
    const double value = value_on_bar(slider, share);
    const double pixel = value_on_bar(slider, share + (1_px / bar.width())) - value;
    // In thousandths, so that the result is the same double as its digits would be if typed.
    const double step = round_step(std::max(pixel * 1000.0, slider.whole ? 1000.0 : 1.0));
    const bool at_an_end = share == 0.0 || share == 1.0;
    return std::clamp(at_an_end ? value : std::round(value * 1000.0 / step) * step / 1000.0, slider.least, slider.most);
}

// Takes "12", "12 m", "0,5" and "1,000.5". "1,000" could mean two things, and is refused.
std::optional<double> typed_value(const Slider& slider) {
    std::string letters = open_field().text;
    if (const std::size_t comma = letters.find(','); letters.contains('.')) {
        std::erase(letters, ',');
    } else if (comma != std::string::npos) {
        const std::size_t digits =
            std::min(letters.find_first_not_of("0123456789", comma + 1), letters.size()) - comma - 1;
        letters[comma] = digits == 3 && !letters.starts_with("0,") ? ',' : '.';
    }
    char* end = nullptr;
    const double value = std::strtod(letters.c_str(), &end) / shown_scale(slider);
    std::string rest = end;
    std::erase(rest, ' ');
    const bool read = end != letters.c_str() && (rest.empty() || rest == (slider.percent ? "%" : slider.unit));
    const bool fits = value >= slider.least && value <= slider.most && (!slider.whole || value == std::round(value));
    return read && fits ? std::optional(value) : std::nullopt;
}

Text value_text(const Slider& slider, double value) {
    if (slider.percent) {
        return Text(Percent{value, 2});
    }
    const bool spaced = !slider.unit.empty() && slider.unit != "×" && slider.unit != "°" && slider.unit[0] != '/';
    return Text(Number{value, std::abs(value) < 100.0 ? 3 : 1}, spaced ? " " : "", slider.unit);
}

Text refusal_of(const Slider& slider) {
    return Text(slider.whole ? "Type a whole number from " : "Type a number from ", value_text(slider, slider.least),
                " to ", value_text(slider, slider.most), ", with no thousands separator.");
}

void show_refusal(const Slider& slider, Box field) {
    ImGui::SetNextWindowPos({field.max.x, field.min.y - 4.0F}, ImGuiCond_Always, {1.0F, 1.0F});
    ImGui::BeginTooltip();
    paragraph(refusal_of(slider).add(" Esc cancels."), {.colour = palette::bad});
    ImGui::EndTooltip();
}

// A phone's number pad has no minus sign.
Keypad keypad_for(const Slider& slider) {
    if (slider.least < 0.0) {
        return Keypad::Text;
    }
    return slider.whole ? Keypad::Numeric : Keypad::Decimal;
}

SliderEdit value_field(const Slider& slider, double& value, float width) {
    std::array<char, 32> digits{};
    (void)std::snprintf(digits.data(), digits.size(), "%.10g", value * shown_scale(slider));
    const FieldEvent event =
        text_field({.name = Text(slider.name, "/value"),
                    .text = digits.data(),
                    .shown = value_text(slider, value),
                    .keypad = keypad_for(slider),
                    .pen = {.colour = slider.changed ? palette::accent : palette::text, .align = Align::Right},
                    .width = width});
    OpenField& open = open_field();
    if (event == FieldEvent::Entered || (event == FieldEvent::Left && open.edited)) {
        if (const std::optional<double> typed = typed_value(slider)) {
            value = *typed;
            close_field();
            return SliderEdit::Done;
        }
        open.refused = true;
        if (event == FieldEvent::Left) {
            notify(Text("Not changed. ", refusal_of(slider)), Tone::Warning);
        }
    }
    if (open.refused && open.id == ImGui::GetItemID()) {
        show_refusal(slider, last_item());
    }
    return SliderEdit::No;
}

double stepped_value(const Slider& slider, double value, int steps) {
    // In thousandths, as a drag is.
    const double step = slider.whole ? 1000.0 : round_step(std::max((slider.most - slider.least) * 5.0, 1.0));
    return std::clamp((std::round(value * 1000.0 / step) + steps) * step / 1000.0, slider.least, slider.most);
}

SliderEdit move_bar(const Slider& slider, double& value, const Pressed& press) {
    const ImGuiIO& io = ImGui::GetIO();
    if (const PadFocus& pad = widget_state().pad; pad.steps != 0 && pad.is_on(ImGui::GetItemID())) {
        value = stepped_value(slider, value, pad.steps);
        return SliderEdit::Done;
    }
    const bool let_go = ImGui::IsItemDeactivated();
    // A finger has to drag, since its tap asks what the slider is.
    const bool tap = io.MouseSource == ImGuiMouseSource_TouchScreen && io.MouseDragMaxDistanceSqr[0] == 0.0F;
    if (tap || !(press.held || let_go)) {
        return SliderEdit::No;
    }
    value = ImGui::IsMousePosValid() ? dragged_value(slider, press.box) : value;
    return let_go ? SliderEdit::Done : SliderEdit::Dragging;
}

SliderEdit drag_bar(const Slider& slider, double& value, float width) {
    const Pressed press = pressable(slider.name, control_height(), width, Reach::Slider);
    const SliderEdit edit = move_bar(slider, value, press);
    const bool lit = press.hovered || press.held;
    const float x =
        std::clamp(press.box.x_at(share_on_bar(slider, value)), press.box.min.x + 1_px, press.box.max.x - 1_px);
    paint_box(press.box, lit ? palette::hovered : palette::raised);
    paint_box({press.box.min, {x, press.box.max.y}},
              slider.changed ? faded(palette::accent, 0.22F) : faded(shade::slider, 0.16F));
    Box foot = Box(press.box).cut_bottom(2_px);
    paint_box({foot.min, {x, foot.max.y}}, slider.changed || press.held ? palette::accent : faded(shade::slider, 0.7F),
              1_px);
    if (lit) {
        paint_vertical_line(x, press.box, palette::accent, 2_px);
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (slider.changed) {
        foot.min.y -= 3_px;
        paint_vertical_line(press.box.x_at(share_on_bar(slider, slider.usual)), foot, palette::text, 2_px);
    }
    paint_text(press.box.inset(8_px, 0.0F), slider.label);
    return edit;
}

}  // namespace

SliderEdit slider(const Slider& slider, double& value) {
    const float seam = 3_px;
    const float field_width = 66_px;
    const float reset_width = slider.resets ? control_height() : 0.0F;
    const float width = slider.width > 0.0F ? slider.width : room();
    ImGui::BeginGroup();
    SliderEdit edit = drag_bar(slider, value, width - field_width - seam - reset_width);
    ImGui::SameLine(0.0F, seam);
    edit = std::max(edit, value_field(slider, value, field_width));
    if (slider.resets) {
        ImGui::SameLine(0.0F, 0.0F);
        if (!slider.changed) {
            take(control_height(), reset_width);
        } else if (button({.name = Text(slider.name, "/reset"),
                           .icon = Icon::Undo,
                           .look = Look::Quiet,
                           .width = reset_width})) {
            value = slider.usual;
            edit = SliderEdit::Reset;
        }
    }
    ImGui::EndGroup();
    return edit;
}

}  // namespace campwatch::web::panels
