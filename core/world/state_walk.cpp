#include <bit>
#include <concepts>
#include <type_traits>
#include <variant>

#include "core/math/fields.hpp"
#include "core/world/world.hpp"

namespace campwatch {
namespace {

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Sequence = requires(const T& items) {
    items.begin();
    items.size();
};

// Visits what a value is made of: its alternative, items or fields. Shared and scratch data are no part of it.
template <class T, class Visit>
void for_each_part(const T& value, const Visit& visit) {
    if constexpr (is_a<T, std::optional>) {
        visit(value.has_value());
        if (value) {
            visit(*value);
        }
    } else if constexpr (is_a<T, std::variant>) {
        visit(value.index());
        std::visit(visit, value);
    } else if constexpr (Sequence<T>) {
        visit(value.size());
        for (const auto& item : value) {
            visit(item);
        }
    } else if constexpr (std::same_as<T, Vec2>) {
        visit(value.x);
        visit(value.y);
    } else if constexpr (!is_a<T, std::shared_ptr> && !is_a<T, Scratch>) {
        for_each_field(value, visit);
    }
}

template <class T>
void add_to_hash(std::uint64_t& hash, const T& value) {
    if constexpr (std::same_as<T, double>) {
        hash = mix(hash, std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::same_as<T, char>) {
        hash = mix(hash, static_cast<std::uint8_t>(value));
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
        hash = mix(hash, static_cast<std::uint64_t>(value));
    } else {
        for_each_part(value, [&hash](const auto& part) { add_to_hash(hash, part); });
    }
}

template <class T>
std::size_t heap_bytes(const T& value) {
    std::size_t bytes = 0;
    if constexpr (is_a<T, std::vector>) {
        bytes = value.size() * sizeof(typename T::value_type);
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
            return bytes;
        }
    }
    if constexpr (is_a<T, std::basic_string>) {
        bytes = value.size();
    } else if constexpr (!std::is_trivially_copyable_v<T>) {
        for_each_part(value, [&bytes](const auto& part) { bytes += heap_bytes(part); });
    }
    return bytes;
}

}  // namespace

std::uint64_t state_hash(const World& world) {
    std::uint64_t hash = 0;
    add_to_hash(hash, world);
    return hash;
}

std::size_t state_bytes(const World& world) { return sizeof(World) + heap_bytes(world); }

}  // namespace campwatch
