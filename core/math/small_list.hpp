#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <type_traits>

namespace campwatch {

template <class T, std::size_t Capacity>
struct ListStorage {
    std::array<T, Capacity> items{};
};

// Plain items are left unset until they are added, since most lists stay nearly empty and are made on every tick.
template <class T, std::size_t Capacity>
    requires std::is_trivially_copyable_v<T>
struct ListStorage<T, Capacity> {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): as above
    constexpr ListStorage() {
        if consteval {
            std::construct_at(&items);
        }
    }

    union {
        std::array<T, Capacity> items;
    };
};

// A list stored inline, so that changing or copying it never allocates. Order is kept.
template <class T, std::size_t Capacity>
class SmallList {
public:
    // NOLINTNEXTLINE(modernize-use-equals-default): `{}` would then zero the storage
    constexpr SmallList() {}
    constexpr SmallList(std::initializer_list<T> items) {
        for (const T& item : items) {
            push_back(item);
        }
    }

    [[nodiscard]] constexpr std::size_t size() const { return count_; }
    [[nodiscard]] constexpr bool empty() const { return count_ == 0; }
    [[nodiscard]] constexpr bool full() const { return count_ == Capacity; }

    constexpr T* begin() { return storage_.items.data(); }
    constexpr T* end() { return storage_.items.data() + count_; }
    [[nodiscard]] constexpr const T* begin() const { return storage_.items.data(); }
    [[nodiscard]] constexpr const T* end() const { return storage_.items.data() + count_; }
    constexpr T& operator[](std::size_t index) {
        assert(index < count_);
        return storage_.items[index];
    }
    constexpr const T& operator[](std::size_t index) const {
        assert(index < count_);
        return storage_.items[index];
    }

    // The list must not be full.
    constexpr T& push_back(const T& item) {
        assert(!full());
        return storage_.items[count_++] = item;
    }

    constexpr void clear() { count_ = 0; }

    constexpr void erase(const T* item) {
        erase_if([item](const T& candidate) { return &candidate == item; });
    }

    template <class Predicate>
    constexpr void erase_if(Predicate unwanted) {
        count_ = static_cast<std::uint32_t>(std::remove_if(begin(), end(), unwanted) - begin());
    }

private:
    ListStorage<T, Capacity> storage_;
    std::uint32_t count_ = 0;
};

}  // namespace campwatch
