#include "core/content/tuning_file.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/model/known_tunables.hpp"
#include "core/model/names.hpp"

namespace campwatch {
namespace {

std::string_view without_spaces_around(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string write_tuning(const Tuning& tuning) {
    return json_text(
        Json::object({{"format", tuning_format}, {"version", tuning_version}, {"tuning", tuning_json(tuning)}}),
        Layout::Pretty);
}

Result<Tuning> read_tuning(const Catalog& catalog, std::string_view text) {
    return read_json(text, [&catalog](Cursor json) {
        if (!json.has("format") && !json.has("tuning")) {
            return tuning_from(json, catalog);
        }
        json.expect_format(tuning_format, tuning_version);
        json.allow_keys({"format", "version", "tuning"});
        return tuning_from(json["tuning"], catalog);
    });
}

Result<Setting> read_setting(const Catalog& catalog, std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        return failure("", "expected KEY=VALUE, like enemy.aggro_range=8");
    }
    const std::string key(without_spaces_around(text.substr(0, equals)));
    const std::string digits(without_spaces_around(text.substr(equals + 1)));
    constexpr auto switch_words = std::to_array<std::string_view>({"false", "true", "off", "on"});
    char* end = nullptr;
    double value = std::strtod(digits.c_str(), &end);
    if (const auto word = find_name(switch_words, digits)) {
        if (const Result<Tunable> tunable = find_tunable(catalog, key); tunable && tunable->unit != Unit::Switch) {
            return failure("", "only a switch takes \"" + digits + "\"; " + key + " needs a number");
        }
        value = static_cast<double>(*word % 2);
    } else if (digits.empty() || *end != '\0') {
        return failure("", "\"" + digits + "\" is not a number; write one like 8 or 0.5");
    }
    return check_setting(catalog, key, value).transform([&] { return Setting{.key = key, .value = value + 0.0}; });
}

Json tuning_json(const Tuning& tuning) {
    Json::Object members;
    for (const Setting& setting : tuning) {
        members.push_back({.key = setting.key, .value = setting.value});
    }
    return members;
}

Tuning tuning_from(Cursor json, const Catalog& catalog) {
    Tuning tuning;
    for (const auto& [key, value] : json.entries()) {
        tuning.push_back({.key = std::string(key), .value = setting_from(value, catalog, key)});
    }
    std::ranges::sort(tuning, {}, &Setting::key);
    return tuning;
}

double setting_from(Cursor json, const Catalog& catalog, std::string_view key) {
    return setting_from(json, json.check(find_tunable(catalog, key)));
}

double setting_from(Cursor json, const Tunable& tunable) {
    if (const bool* flag = json.json().as<bool>(); flag != nullptr && tunable.unit == Unit::Switch) {
        return *flag ? 1.0 : 0.0;
    }
    json.check(check_value(tunable, json.number()));
    return json.number();
}

}  // namespace campwatch
