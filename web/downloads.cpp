#include "web/downloads.hpp"

#include <algorithm>

#include "web/app.hpp"
#include "web/bridge.hpp"

namespace campwatch::web {
namespace {

std::optional<std::string_view> downloaded_text(const Asset& file) {
    auto& texts = downloads().texts;
    if (const auto found = texts.find(file.hash); found != texts.end()) {
        return found->second;
    }
    Json text = call_shell("fileText", {file.hash, file.path});
    if (text.as<std::string>() == nullptr) {
        ++downloads().misses;
        return std::nullopt;
    }
    return texts[file.hash] = std::move(*text.as<std::string>());
}

std::vector<Asset> list_assets() {
    constexpr std::size_t hash_length = 16;
    std::vector<Asset> all;
    for (std::string_view left = download_list(); !left.empty();) {
        const std::string_view line = left.substr(0, left.find('\n'));
        all.push_back(
            {.path = line.substr(hash_length), .hash = line.substr(0, hash_length), .download = downloaded_text});
        left.remove_prefix(line.size() + 1);
    }
    for (const Asset& file : embedded_assets()) {
        all.insert(std::ranges::lower_bound(all, file.path, {}, &Asset::path), file);
    }
    return all;
}

}  // namespace

std::vector<Shared<Kit>> kits_read(const Catalog& catalog) {
    std::vector<Shared<Kit>> kits;
    for (std::size_t index = 0; index < catalog.kits.size(); ++index) {
        if (!is_outline(catalog, index)) {
            kits.push_back(catalog.kits[index]);
        }
    }
    return kits;
}

Result<void> without_misses(const std::function<void()>& work) {
    const std::uint32_t before = downloads().misses;
    work();
    return downloads().misses == before ? Result<void>{} : failure("", "a file is still being downloaded");
}

void when_downloaded(std::function<Result<void>()> attempt, std::function<void(const Error&)> on_failure) {
    auto receiver = [attempt = std::move(attempt), on_failure = std::move(on_failure)](
                        std::size_t /*index*/, const Result<std::string_view>& answer) -> Result<void> {
        if (answer) {
            return attempt();
        }
        on_failure ? on_failure(answer.error()) : notify(message_of(answer.error()), Tone::Error);
        return {};
    };
    call_shell("whenDownloaded", {ticket_for(std::move(receiver))});
}

Result<void> need_module(Module module) {
    if (downloads().arrived >= module) {
        return {};
    }
    call_shell("needModule", {std::to_underlying(module)});
    ++downloads().misses;
    return failure("", "a part of the page is still being downloaded");
}

void when_command_is_ready(const Fight& fight, Command command, std::function<void()> act) {
    when_downloaded([&fight, opening = fight.openings, command = std::move(command), act = std::move(act)] {
        if (fight.openings != opening) {
            return Result<void>{};
        }
        // `act` meets any other refusal itself.
        return without_misses([&] { (void)check_command(scenario_of(fight), command); }).transform(act);
    });
}

}  // namespace campwatch::web

std::span<const campwatch::Asset> campwatch::assets() {
    std::vector<Asset>& all = web::downloads().assets;
    if (all.empty()) {
        all = web::list_assets();
    }
    return all;
}
