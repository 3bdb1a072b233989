#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/error.hpp"

// What the browser does for us, through shell/*.js. Callbacks run between frames, and a frame follows each.
namespace campwatch::web::shell {

// Of a monotonic clock.
double milliseconds();

void download(std::string_view file_name, std::string_view contents);

// An error is shown to the person, and the text they typed is kept for another try.
using TextReceiver = std::function<Result<void>(std::string_view text)>;

struct TextPrompt {
    std::string title;
    std::string hint;  // a line or two under the title
    std::string text;  // to start with
    std::string confirm = "OK";
    bool multiline = false;  // a monospaced text area, which selects the place that an error's "line L, column C" names
};

// A real text field in a dialog. The world waits while it is open. Cancelling calls nothing.
void ask_text(const TextPrompt& prompt, TextReceiver receiver);

// The browser's file picker. `accept` is as in HTML: ".json,.txt".
void pick_file(std::string_view accept, TextReceiver receiver);

// Asks a yes-or-no question in a dialog.
void confirm(std::string_view question, std::string_view yes, std::function<void()> on_yes);

// A warning over the view with a button for each choice. It stays until it is dismissed.
struct Choice {
    std::string label;
    std::function<void()> act;
};
void offer(std::string_view text, std::vector<Choice> choices);

// The share box, with this link's fragment, for sharing something other than the open fight.
void share_fragment(std::string_view title, std::string_view fragment);

// Small things that outlast a reload, such as panel sizes. Empty when unset; a blocked store forgets in silence.
std::string preference(std::string_view key);
void set_preference(std::string_view key, std::string_view value);

// Text that outlasts a reload of this tab alone, such as a half-filled form. Empty when unset. If the store refuses it,
// the browser asks before the page is left.
std::string tab_text(std::string_view key);
void set_tab_text(std::string_view key, std::string_view text);

// Hands the requests out to Web Workers, which answer each with `answer_request`. Answers come in any order.
// A worker that fails gives one error, and the rest of the batch is dropped. A new batch cancels the one before it
// in its pool.
enum class Pool : std::uint8_t { Lab, Report };
using JobReceiver = std::function<void(std::size_t index, Result<std::string> answer)>;
void start_jobs(const std::vector<std::string>& requests, JobReceiver receiver, Pool pool = Pool::Lab);
void cancel_jobs(Pool pool = Pool::Lab);
int worker_count();

}  // namespace campwatch::web::shell
