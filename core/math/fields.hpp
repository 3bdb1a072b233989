#pragma once

#include <cstddef>
#include <type_traits>

// Walks an aggregate's fields without a list of them, so that a new field can never be left out of the state hash.
namespace campwatch {

struct AnyField {
    template <class T>
    operator T() const;  // NOLINT(google-explicit-constructor): stands in for an initialiser of any type
};

// The most initialisers that the aggregate accepts.
template <class T, class... Fields>
consteval std::size_t field_count() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
        return field_count<T, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

#define CW_FIELDS_1 f1
#define CW_FIELDS_2 CW_FIELDS_1, f2
#define CW_FIELDS_3 CW_FIELDS_2, f3
#define CW_FIELDS_4 CW_FIELDS_3, f4
#define CW_FIELDS_5 CW_FIELDS_4, f5
#define CW_FIELDS_6 CW_FIELDS_5, f6
#define CW_FIELDS_7 CW_FIELDS_6, f7
#define CW_FIELDS_8 CW_FIELDS_7, f8
#define CW_FIELDS_9 CW_FIELDS_8, f9
#define CW_FIELDS_10 CW_FIELDS_9, f10
#define CW_FIELDS_11 CW_FIELDS_10, f11
#define CW_FIELDS_12 CW_FIELDS_11, f12
#define CW_FIELDS_13 CW_FIELDS_12, f13
#define CW_FIELDS_14 CW_FIELDS_13, f14
#define CW_FIELDS_15 CW_FIELDS_14, f15
#define CW_FIELDS_16 CW_FIELDS_15, f16
#define CW_FIELDS_17 CW_FIELDS_16, f17
#define CW_FIELDS_18 CW_FIELDS_17, f18
#define CW_FIELDS_19 CW_FIELDS_18, f19
#define CW_FIELDS_20 CW_FIELDS_19, f20
#define CW_FIELDS_21 CW_FIELDS_20, f21
#define CW_FIELDS_22 CW_FIELDS_21, f22
#define CW_FIELDS_23 CW_FIELDS_22, f23
#define CW_FIELDS_24 CW_FIELDS_23, f24
#define CW_FIELDS_25 CW_FIELDS_24, f25
#define CW_FIELDS_26 CW_FIELDS_25, f26
#define CW_FIELDS_27 CW_FIELDS_26, f27
#define CW_FIELDS_28 CW_FIELDS_27, f28
#define CW_FIELDS_29 CW_FIELDS_28, f29
#define CW_FIELDS_30 CW_FIELDS_29, f30
#define CW_FIELDS_31 CW_FIELDS_30, f31
#define CW_FIELDS_32 CW_FIELDS_31, f32
#define CW_FIELDS_33 CW_FIELDS_32, f33
#define CW_FIELDS_34 CW_FIELDS_33, f34
#define CW_FIELDS_35 CW_FIELDS_34, f35
#define CW_FIELDS_36 CW_FIELDS_35, f36
#define CW_FIELDS_37 CW_FIELDS_36, f37
#define CW_FIELDS_38 CW_FIELDS_37, f38
#define CW_FIELDS_39 CW_FIELDS_38, f39
#define CW_FIELDS_40 CW_FIELDS_39, f40
#define CW_CASE(count)                               \
    if constexpr (fields == (count)) {               \
        const auto& [CW_FIELDS_##count] = aggregate; \
        visit_each(CW_FIELDS_##count);               \
    }

template <class T, class Visit>
// NOLINTNEXTLINE(readability-function-cognitive-complexity, readability-function-size): one case for each count
void for_each_field(const T& aggregate, const Visit& visit) {
    static_assert(std::is_aggregate_v<T>);
    constexpr std::size_t fields = field_count<T>();
    static_assert(fields <= 40, "split this struct");
    [[maybe_unused]] const auto visit_each = [&visit](const auto&... field) { (visit(field), ...); };
    // clang-format off
    CW_CASE(1) CW_CASE(2) CW_CASE(3) CW_CASE(4) CW_CASE(5) CW_CASE(6) CW_CASE(7) CW_CASE(8) CW_CASE(9) CW_CASE(10)
    CW_CASE(11) CW_CASE(12) CW_CASE(13) CW_CASE(14) CW_CASE(15) CW_CASE(16) CW_CASE(17) CW_CASE(18) CW_CASE(19) CW_CASE(20)
    CW_CASE(21) CW_CASE(22) CW_CASE(23) CW_CASE(24) CW_CASE(25) CW_CASE(26) CW_CASE(27) CW_CASE(28) CW_CASE(29) CW_CASE(30)
    CW_CASE(31) CW_CASE(32) CW_CASE(33) CW_CASE(34) CW_CASE(35) CW_CASE(36) CW_CASE(37) CW_CASE(38) CW_CASE(39) CW_CASE(40)
    // clang-format on
}

#undef CW_CASE

}  // namespace campwatch
