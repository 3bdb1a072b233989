#include "core/json/json.hpp"

#include <algorithm>
#include <cassert>

namespace campwatch {

Json::Json() = default;
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(Vec2 point) : value_(Array{point.x, point.y}) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::object(std::initializer_list<JsonEntry> entries) {
    Object members;
    members.reserve(entries.size());
    for (const JsonEntry& entry : entries) {
        members.emplace_back(std::string(entry.key), std::move(entry.value));
    }
    return members;
}
Json Json::object() { return Object{}; }
Json Json::array() { return Array{}; }

void Json::assign(bool flag) { value_.emplace<bool>(flag); }
void Json::assign(double number) { value_.emplace<double>(number); }

const Json* Json::find(std::string_view key) const {
    if (const auto* members = as<Object>()) {
        for (const JsonMember& member : *members) {
            if (member.key == key) {
                return &member.value;
            }
        }
    }
    return nullptr;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

Json& Json::set(std::string_view key, Json value) {
    assert(as<Object>() != nullptr);
    if (Json* member = find(key)) {
        return *member = std::move(value);
    }
    return as<Object>()->emplace_back(std::string(key), std::move(value)).value;
}

void Json::erase(std::string_view key) {
    if (auto* members = as<Object>()) {
        std::erase_if(*members, [key](const JsonMember& member) { return member.key == key; });
    }
}

Json& Json::push(Json value) {
    assert(as<Array>() != nullptr);
    return as<Array>()->emplace_back(std::move(value));
}

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

}  // namespace campwatch
