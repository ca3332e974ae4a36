#pragma once

#include <graft/push/instructions/stacks.hpp>

/// Python's rules for indices, which strings and vectors share.
namespace graft::push::detail {

/// `index` modulo `size`, never negative; 0 if the size is.
inline std::size_t wrapped(integer index, std::size_t size) {
    if (size == 0) return 0;
    auto const rest = index % static_cast<integer>(size);
    return static_cast<std::size_t>(rest < 0 ? rest + static_cast<integer>(size) : rest);
}

inline std::size_t clamped_index(integer index, std::size_t size) {
    return static_cast<std::size_t>(std::clamp<integer>(index, 0, static_cast<integer>(size)));
}

/// A bound of a slice: a negative one counts from the end.
inline std::size_t slice_bound(integer index, std::size_t size) {
    return clamped_index(index < 0 ? index + static_cast<integer>(size) : index, size);
}

// On a string's or a vector's own cell, so that they vectorise.

inline constexpr auto sequence_is_empty = arithmetic{[](cell c) { return length_in(c) == 0; }};
inline constexpr cell one_element = cell{1} << address_bits;
inline constexpr auto without_last =
    arithmetic{[](cell c) { return length_in(c) == 0 ? c : c - one_element; }};
template <class Element>
struct drop_first {
    cell operator()(cell c) const { return length_in(c) == 0 ? c : c - one_element + sizeof(Element); }
};
template <class Element>
inline constexpr arithmetic<drop_first<Element>> without_first{};

} // namespace graft::push::detail
