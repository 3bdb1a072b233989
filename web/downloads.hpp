#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/content/assets.hpp"
#include "core/model/catalog.hpp"
#include "core/model/command.hpp"
#include "core/model/modules.hpp"

// Kits, gear, most scenarios, old editions and the later modules are files beside the page, which shell/content.js
// downloads. Work that needs one fails and starts the download, and is tried again when the file has arrived.
namespace campwatch::web {

struct Fight;

struct Downloads {
    std::vector<Asset> assets;                      // see `assets()`
    std::map<std::string_view, std::string> texts;  // by hash
    std::uint32_t misses = 0;
    Module arrived = Module::First;  // the last to have come
    Module awaited = Module::First;  // the last that a panel has waited for
};

Downloads& downloads();

// The page's `assets()` are these and the downloads, of which the list has a line each: the hash, and then the path.
// cmake/embed_assets.cmake writes both.
std::span<const Asset> embedded_assets();
std::string_view download_list();

// The text of assets/bodies/, and the part of it that the first scenario shows. tools/embed-bodies.mjs writes both.
const char* all_bodies();
const char* first_bodies();

// The kits and gear that something has needed so far. The others are only outlines.
std::vector<Shared<Kit>> kits_read(const Catalog& catalog);

// Runs `work`, and fails if it asked for a file that has yet to arrive. For work that would take that for bad input.
Result<void> without_misses(const std::function<void()>& work);

// Runs `attempt` after this frame, and again as the files that it lacks arrive; so it must change nothing when it
// fails. Any other failure, or a download's, goes to `on_failure`, or else is shown. Attempts finish in order.
// The answer to a prompt or a file picker is tried again in the same way.
void when_downloaded(std::function<Result<void>()> attempt, std::function<void(const Error&)> on_failure = {});

// Fails, and sends for the module, unless it has arrived.
Result<void> need_module(Module module);

// Runs `work` if `need_module` succeeds. What is reached only through `work` is downloaded with that module.
template <Module Home, class Work>
auto with_module(const Work& work) {
    const auto enter = [&work] { return in_module<Home>(work); };
    if constexpr (requires { work().error(); }) {
        return need_module(Home).and_then(enter);
    } else {
        return need_module(Home).transform(enter);
    }
}

// For a tooltip, or work that has nothing to do until the module has arrived, such as the editor's. It does not send
// for it.
template <Module Home, class Work>
auto if_module(const Work& work) {
    return downloads().arrived >= Home ? in_module<Home>(work) : std::invoke_result_t<Work>();
}

auto with_extras(const auto& work) { return with_module<Module::Extras>(work); }
auto with_tools(const auto& work) { return with_module<Module::Tools>(work); }
auto if_extras(const auto& work) { return if_module<Module::Extras>(work); }
auto if_tools(const auto& work) { return if_module<Module::Tools>(work); }

// Calls `act` once the kits that the command names have arrived, unless another fight has been opened by then.
void when_command_is_ready(const Fight& fight, Command command, std::function<void()> act);

}  // namespace campwatch::web
