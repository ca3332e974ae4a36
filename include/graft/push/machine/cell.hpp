#pragma once

#include <graft/push/limits.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <span>
#include <string_view>

namespace graft::push {

/// Every value on every stack is one cell, so all stacks share the code that shuffles them. A scalar is its
/// own bits. A string or a vector is immutable: its length in the top 16 bits, and its address in the
/// other 48. Code, and a value of a user's type, is an address.
using cell = std::uint64_t;

/// No value: as an int, as a float and as a length it is out of range.
inline constexpr cell missing = 0xFFE0'0000'0000'0001;

using text = std::u32string_view;
using cells = std::span<cell const>;

namespace detail {

inline constexpr unsigned address_bits = 48;
inline constexpr cell address_mask = (cell{1} << address_bits) - 1;

inline cell pack(void const* address, std::size_t length = 0) {
    return reinterpret_cast<cell>(address) | length << address_bits;
}
template <class T>
T* address_in(cell c) {
    return reinterpret_cast<T*>(c & address_mask);
}
constexpr std::size_t length_in(cell c) { return c >> address_bits; }

/// The first `length` elements of a string or a vector.
constexpr cell shortened(cell c, std::size_t length) {
    return (c & address_mask) | std::min(length_in(c), length) << address_bits;
}

/// `first ? a : b` without a branch, for where cases differ at random.
[[gnu::always_inline]] constexpr cell either(bool first, cell a, cell b) {
    return b ^ ((a ^ b) & -static_cast<cell>(first));
}

/// NaN becomes the lower bound.
template <class Number>
[[gnu::always_inline]] constexpr Number clamped(Number x) {
    constexpr auto bound = static_cast<Number>(max_magnitude);
    x = x > -bound ? x : -bound;
    return x < bound ? x : bound;
}

} // namespace detail

template <class T>
[[gnu::always_inline]] inline T decode(cell c);

/// A read-only view of a Push vector.
template <class T>
struct list {
    using value_type = T;

    cells elements;

    std::size_t size() const { return elements.size(); }
    bool empty() const { return elements.empty(); }
    T operator[](std::size_t i) const { return decode<T>(elements[i]); }

    struct iterator {
        cell const* at;
        T operator*() const { return decode<T>(*at); }
        void operator++() { ++at; }
        bool operator==(iterator const&) const = default;
    };
    iterator begin() const { return {elements.data()}; }
    iterator end() const { return {elements.data() + size()}; }
};

template <class T>
concept list_type = std::same_as<T, list<typename T::value_type>>;

/// `T` is bool, int64_t, double, char32_t, `text`, a `list`, `cells`, `cell`, a pointer, or a user's type.
template <class T>
[[gnu::always_inline]] inline T decode(cell c) {
    if constexpr (std::integral<T>)
        return static_cast<T>(c);
    else if constexpr (std::same_as<T, double>)
        return std::bit_cast<double>(c);
    else if constexpr (std::same_as<T, text>)
        return {detail::address_in<char32_t const>(c), detail::length_in(c)};
    else if constexpr (std::same_as<T, cells>)
        return {detail::address_in<cell const>(c), detail::length_in(c)};
    else if constexpr (list_type<T>)
        return {decode<cells>(c)};
    else if constexpr (std::is_pointer_v<T>)
        return reinterpret_cast<T>(c);
    else
        return *reinterpret_cast<T const*>(c);
}

template <class T>
concept fits_a_cell = std::is_arithmetic_v<T> || std::is_pointer_v<T> || std::same_as<T, text> ||
                      std::same_as<T, cells> || list_type<T>;

/// Clamps numbers. A view must outlive the cell, and be no longer than `max_length`.
template <fits_a_cell T>
[[gnu::always_inline]] inline cell encode(T x) {
    if constexpr (std::signed_integral<T>)
        return static_cast<cell>(detail::clamped<std::int64_t>(x));
    else if constexpr (std::integral<T>)
        return static_cast<cell>(x);
    else if constexpr (std::floating_point<T>)
        return std::bit_cast<cell>(detail::clamped<double>(x));
    else if constexpr (std::is_pointer_v<T>)
        return detail::pack(x);
    else if constexpr (list_type<T>)
        return encode(x.elements);
    else
        return detail::pack(x.data(), x.size());
}

/// Numbers a case within its batch.
using lane = std::uint8_t;

/// One value for each case of a batch, or one for them all.
struct column {
    cell const* values = nullptr;
    std::size_t stride = 0;

    cell operator[](std::size_t i) const { return values[i * stride]; }
    bool is_constant() const { return stride == 0; }
};

} // namespace graft::push
