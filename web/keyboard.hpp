#pragma once

#include <string_view>

namespace campwatch::web {

struct Page;

struct Modifiers {
    bool command = false;  // Control, or a Mac's Command
    bool shift = false;
    bool alt = false;
};

void set_modifiers(Modifiers modifiers);

// `code` is the physical key and `key` what it means in the person's layout. A key goes to the field being typed in,
// or else to its binding. Returns whether the browser should leave it alone.
bool key_down(Page& page, std::string_view code, std::string_view key, Modifiers modifiers, bool repeat);

// Into the field being typed in.
void type_text(Page& page, const char* text);

}  // namespace campwatch::web
