#pragma once

#include <graft/push/machine/arena.hpp>
#include <graft/push/machine/cell.hpp>
#include <graft/push/value.hpp>

/// Between owning values and cells.
namespace graft::push {

/// A user's stack type is copied as bytes and never destroyed.
template <class T>
concept custom_value = std::is_class_v<T> && std::is_trivially_copyable_v<T> && std::equality_comparable<T> &&
                       alignof(T) <= sizeof(cell) && !fits_a_cell<T>;

/// Wraps a value of a user's stack type, for use as an input or an answer.
template <custom_value T>
boxed box(T const& object) {
    auto const bytes = std::as_bytes(std::span(&object, 1));
    return {typeid(T), {bytes.begin(), bytes.end()}};
}

template <custom_value T>
T unbox(value const& held) {
    auto const& [id, bytes] = std::get<boxed>(held);
    require(id == typeid(T), "unbox: the value has another type");
    std::array<std::byte, sizeof(T)> copy{};
    std::ranges::copy(bytes, copy.begin());
    return std::bit_cast<T>(copy);
}

namespace detail {

/// A vector's numbers are clamped only when they are taken out.
template <class T>
cell element_cell(T number) {
    if constexpr (sizeof(T) == sizeof(cell))
        return std::bit_cast<cell>(number);
    else
        return encode(number);
}

/// Copies an instruction's result into the arena. Strings and vectors keep their first `length` elements.
template <class T>
cell store(T const& object, arena& memory, std::size_t length) {
    if constexpr (std::is_arithmetic_v<T>) {
        return element_cell(object);
    } else if constexpr (std::convertible_to<T, text>) {
        auto const kept =
            memory.copy_all(std::span<char32_t const>(object.data(), std::min(object.size(), length)));
        return pack(kept.data(), kept.size());
    } else if constexpr (custom_value<T>) {
        return pack(memory.copy(object));
    } else {
        auto const size = std::min(object.size(), length);
        auto* const elements = memory.allocate<cell>(size);
        for (std::size_t i = 0; i < size; ++i)
            elements[i] = store<typename T::value_type>(object[i], memory, length);
        return pack(elements, size);
    }
}

template <class T>
T load_as(cell c) {
    if constexpr (std::is_arithmetic_v<T>) {
        return decode<T>(c);
    } else if constexpr (std::same_as<T, std::u32string>) {
        return T(decode<text>(c));
    } else {
        T vector;
        for (auto const element : decode<cells>(c))
            vector.push_back(load_as<typename T::value_type>(element));
        return vector;
    }
}

/// The value in a cell of one of the ten data stacks.
template <std::size_t Index = 0>
value load_value(type stack, cell c) {
    if constexpr (Index + 1 < index_of(type::code))
        if (index_of(stack) != Index) return load_value<Index + 1>(stack, c);
    return value(std::in_place_index<Index>, load_as<std::variant_alternative_t<Index, value>>(c));
}

/// Whether two cells of one of the ten data stacks hold equal values.
inline bool same_value(type stack, cell a, cell b) {
    if (stack == type::real) return decode<double>(a) == decode<double>(b);
    if (a == b || stack < type::string) return a == b;
    if (stack == type::string) return decode<text>(a) == decode<text>(b);
    return std::ranges::equal(decode<cells>(a), decode<cells>(b),
                              [stack](cell x, cell y) { return same_value(element_of(stack), x, y); });
}

} // namespace detail
} // namespace graft::push
