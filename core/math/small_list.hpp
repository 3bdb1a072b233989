#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace campwatch {

// A list stored inline, so that changing or copying it never allocates. Order is kept.
template <class T, std::size_t Capacity>
class SmallList {
public:
    constexpr SmallList() = default;
    constexpr SmallList(std::initializer_list<T> items) {
        for (const T& item : items) {
            push_back(item);
        }
    }

    [[nodiscard]] constexpr std::size_t size() const { return count_; }
    [[nodiscard]] constexpr bool empty() const { return count_ == 0; }
    [[nodiscard]] constexpr bool full() const { return count_ == Capacity; }

    constexpr T* begin() { return items_.data(); }
    constexpr T* end() { return items_.data() + count_; }
    [[nodiscard]] constexpr const T* begin() const { return items_.data(); }
    [[nodiscard]] constexpr const T* end() const { return items_.data() + count_; }
    constexpr T& operator[](std::size_t index) { return items_[index]; }
    constexpr const T& operator[](std::size_t index) const { return items_[index]; }

    // The list must not be full.
    constexpr T& push_back(const T& item) {
        assert(!full());
        return items_[count_++] = item;
    }

    constexpr void clear() { count_ = 0; }

    constexpr void erase(const T* item) {
        erase_if([item](const T& candidate) { return &candidate == item; });
    }

    template <class Predicate>
    constexpr void erase_if(Predicate unwanted) {
        std::uint32_t kept = 0;
        for (std::uint32_t index = 0; index < count_; ++index) {
            if (!unwanted(items_[index])) {
                items_[kept++] = items_[index];
            }
        }
        count_ = kept;
    }

private:
    std::array<T, Capacity> items_{};
    std::uint32_t count_ = 0;
};

}  // namespace campwatch
