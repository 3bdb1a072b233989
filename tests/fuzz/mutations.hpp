#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/json/json.hpp"
#include "core/math/random.hpp"

// Changes to a whole value, word or statement, since few inputs with a changed byte get past a parser.
namespace campwatch::fuzz {

inline constexpr std::array edge_numbers{0.0,   -1.0, 1.0, 2.0, 3.0, 0.5,    0.001,  1e-300, 60.0, 100.0, 255.0,
                                         256.0, 1e3,  1e4, 1e5, 1e6, 0x1p31, 0x1p32, 1e12,   1e15, -1e15};

inline std::size_t any_place(Random& random, std::size_t count) {
    return draw_index(random, static_cast<std::uint32_t>(count));
}

template <class List>
auto& any_of(Random& random, List& list) {
    return list[any_place(random, list.size())];
}

// Words, numbers and single signs, or else statements. They join to make the text, and there is at least one.
inline std::vector<std::string_view> pieces_of(std::string_view text, bool statements) {
    constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    std::vector<std::string_view> pieces;
    while (!text.empty() || pieces.empty()) {
        const std::size_t end = statements ? std::min(text.find_first_of(";\n"), text.size()) + 1
                                           : std::max<std::size_t>(text.find_first_not_of(word_letters), 1);
        text.remove_prefix(pieces.emplace_back(text.substr(0, end)).size());
    }
    return pieces;
}

// What it adds comes from `donor`, which may be the same text.
inline std::string mutated_text(std::string_view text, std::string_view donor, Random& random) {
    const bool statements = draw_chance(random, 0.4);
    const std::vector<std::string_view> own = pieces_of(text, statements);
    const std::vector<std::string_view> others = pieces_of(donor, statements);
    const auto is_number = [](std::string_view piece) { return !piece.empty() && piece[0] >= '0' && piece[0] <= '9'; };
    std::string_view old = any_of(random, own);
    std::string_view given = any_of(random, others);
    // Most pieces are spaces and signs.
    for (int tries = 0; tries < 3; ++tries) {
        old = old.size() > 1 || is_number(old) ? old : any_of(random, own);
        given = given.size() > 1 ? given : any_of(random, others);
    }
    std::string fresh(given);
    if (!statements && is_number(old) && draw_chance(random, 0.8)) {
        fresh = json_text(any_of(random, edge_numbers));
    } else if (draw_chance(random, 0.15)) {
        fresh.clear();
    } else if (statements && draw_chance(random, 0.7)) {
        fresh += old;
    }
    return std::string(text).replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
}

// A value, and the key that it or its list is under.
struct KeyedValue {
    std::string_view key;
    Json* value = nullptr;
};

inline void collect_values(Json& json, std::string_view key, std::vector<KeyedValue>& values) {
    values.push_back({key, &json});
    if (auto* items = json.as<Json::Array>()) {
        for (Json& item : *items) {
            collect_values(item, key, values);
        }
    } else if (auto* members = json.as<Json::Object>()) {
        for (JsonMember& member : *members) {
            collect_values(member.value, member.key, values);
        }
    }
}

inline std::pair<bool, bool> nesting_of(const Json& json) {
    return {json.as<Json::Array>() != nullptr, json.as<Json::Object>() != nullptr};
}

// Usually one that could stand in the same place: of the same type, and under the same key or with a key in common.
inline Json likely_partner(const KeyedValue& own, const std::vector<KeyedValue>& others, Random& random) {
    const auto* members = own.value->as<Json::Object>();
    const std::string_view inner =
        members != nullptr && !members->empty() ? std::string_view(any_of(random, *members).key) : own.key;
    std::vector<KeyedValue> alike;
    std::ranges::copy_if(others, std::back_inserter(alike), [&](const KeyedValue& other) {
        return other.value != own.value && (other.key == own.key || other.value->find(inner) != nullptr) &&
               nesting_of(*other.value) == nesting_of(*own.value);
    });
    return *(alike.empty() || draw_chance(random, 0.1) ? any_of(random, others) : any_of(random, alike)).value;
}

// Changes one value. What it adds comes from `donor`, which may be the same document.
inline void mutate(Json& document, Json& donor, Random& random) {
    std::vector<KeyedValue> values;
    std::vector<KeyedValue> others;
    collect_values(document, "", values);
    collect_values(donor, "", others);
    const KeyedValue& chosen = any_of(random, values);
    Json& value = *chosen.value;
    Json other = likely_partner(chosen, others, random);
    auto* items = value.as<Json::Array>();
    auto* members = value.as<Json::Object>();
    const auto* text = value.as<std::string>();
    const auto* other_items = other.as<Json::Array>();
    const auto* other_members = other.as<Json::Object>();
    const auto* other_text = other.as<std::string>();
    const bool shrinks = draw_chance(random, 0.25);
    if (value.as<double>() != nullptr && draw_chance(random, 0.7)) {
        value = any_of(random, edge_numbers);
    } else if (const bool* flag = value.as<bool>(); flag != nullptr && !shrinks) {
        value = !*flag;
    } else if (text != nullptr && draw_chance(random, 0.5)) {
        value = mutated_text(*text, other_text != nullptr ? *other_text : *text, random);
    } else if (items != nullptr && !items->empty() && shrinks) {
        items->erase(items->begin() + static_cast<std::ptrdiff_t>(any_place(random, items->size())));
    } else if (items != nullptr && other_items != nullptr && !other_items->empty()) {
        items->push_back(any_of(random, *other_items));
    } else if (members != nullptr && !members->empty() && shrinks) {
        value.erase(std::string(any_of(random, *members).key));
    } else if (members != nullptr && other_members != nullptr && !other_members->empty()) {
        const JsonMember& member = any_of(random, *other_members);
        value.set(member.key, member.value);
    } else {
        value = std::move(other);
    }
}

// Either of those, as the text's form suits.
inline std::string mutated(std::string_view text, std::string_view donor, Random& random) {
    Result<Json> document = parse_json(text);
    if (!document) {
        return mutated_text(text, donor, random);
    }
    Result<Json> other = text == donor ? failure("", "") : parse_json(donor);
    mutate(*document, other ? *other : *document, random);
    return json_text(*document);
}

inline std::string_view text_of(const std::uint8_t* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace campwatch::fuzz
