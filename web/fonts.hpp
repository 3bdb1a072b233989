#pragma once

#include <imgui.h>

#include <cstdint>
#include <string_view>

// The browser draws the glyphs of ImGui's atlas: IBM Plex Sans where it has them, and the system's fonts elsewhere.
namespace campwatch::web {

// Type of 13, 13, 11.5, 16 and 22 CSS pixels. `Body` is ImGui's default; `Strong`, `Title` and `Display` are semibold.
enum class Font : std::uint8_t { Body, Strong, Small, Title, Display };

// Valid for this frame only: the atlas is rebuilt when the pixel ratio changes or new characters turn up.
ImFont* font(Font face);

// Makes sure that these characters can be drawn from the next frame on. Latin-1 and "–—‘’“”•…←↑→↓↔−≈≠≤≥∞✓Δσ" always
// can, and so can whatever was opened, typed, pasted or put in a notice.
void cover(std::string_view text);

// Between frames: rebuilds the atlas if it has to be. Returns whether it did.
bool refresh_fonts(float scale);

// For when the browser has loaded more of the typeface.
void invalidate_fonts();

}  // namespace campwatch::web
