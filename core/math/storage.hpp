#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace campwatch {

// Constant data that copies of a world share. It is never hashed.
template <class T>
using Shared = std::shared_ptr<const T>;

// A large constant value that is kept out of line, and otherwise passes for the value itself.
template <class T>
class Boxed {
public:
    Boxed(T value = {}) : value_(std::make_shared<const T>(std::move(value))) {}
    operator const T&() const { return *value_; }

private:
    Shared<T> value_;
};

// Working space inside a state. It decides nothing, so it is never hashed and a copy starts empty.
template <class T>
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch& /*unused*/) {}
    Scratch(Scratch&&) noexcept = default;
    // NOLINTNEXTLINE(cert-oop54-cpp, bugprone-unhandled-self-assignment): nothing is read from the source.
    Scratch& operator=(const Scratch& /*unused*/) {
        value_ = T{};
        return *this;
    }
    Scratch& operator=(Scratch&&) noexcept = default;
    ~Scratch() = default;

    T& operator*() { return value_; }
    T* operator->() { return &value_; }

private:
    T value_{};
};

using Slot = std::uint32_t;
inline constexpr Slot no_slot = UINT32_MAX;

// Records that only some entities have. Freed slots are reused, so a steady world allocates nothing.
template <class T>
struct Pool {
    std::vector<T> items;
    std::vector<Slot> free;
};

// The record in `slot`, which is filled with a fresh one if it was `no_slot`. Earlier references may dangle.
template <class T>
T& claim(Pool<T>& pool, Slot& slot) {
    if (slot == no_slot && pool.free.empty()) {
        slot = static_cast<Slot>(pool.items.size());
        pool.items.emplace_back();
        pool.free.reserve(pool.items.capacity());
    } else if (slot == no_slot) {
        slot = pool.free.back();
        pool.free.pop_back();
    }
    return pool.items[slot];
}

template <class T>
void release(Pool<T>& pool, Slot& slot) {
    if (slot != no_slot) {
        pool.items[slot] = T{};
        pool.free.push_back(slot);
        slot = no_slot;
    }
}

template <class T>
const T* find(const Pool<T>& pool, Slot slot) {
    return slot == no_slot ? nullptr : &pool.items[slot];
}

// Like `std::erase_if`, but asks of each item exactly once and in order, so the question may have effects.
template <class T, class Ends>
void end_each_that(std::vector<T>& items, const Ends& ends) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!ends(items[index]) && kept++ != index) {
            items[kept - 1] = items[index];
        }
    }
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(kept), items.end());
}

// Lambdas joined into one visitor for `std::visit`.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

}  // namespace campwatch
