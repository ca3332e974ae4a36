#pragma once

#include <graft/core/utf8.hpp>
#include <graft/push/value.hpp>

#include <cmath>
#include <optional>
#include <type_traits>

namespace graft::io::detail {

/// What a cell or a JSON value shows of its column's type.
enum class look : std::uint8_t {
    plain,  ///< a boolean, a number or a vector, as its value is
    string, ///< text for certain: a JSON string, or digits in quotes that nothing else calls for
    word,   ///< text with no digit
    phrase, ///< text with a digit, which may be a number and a remark
    absent, ///< empty, or a mark such as `n/a`
    padded, ///< a number with leading zeros
    huge,   ///< a whole number beyond 64 bits
    odd     ///< nearly a number or a vector: `1,234`, `(3)`, `[1 x]`
};

/// A value as it reads by itself, before its column's type is known.
struct entry {
    push::value value;
    std::string_view text; ///< of a CSV cell
    look seems = look::plain;

    push::type type() const { return static_cast<push::type>(value.index()); }
};

template <class T>
inline constexpr bool is_std_vector = false;
template <class T>
inline constexpr bool is_std_vector<std::vector<T>> = true;

/// Calls `action` with a default value of the type `t`, which is one that files hold.
template <std::size_t Index = 0, class Action>
auto with_type(push::type t, Action&& action) {
    if constexpr (Index < index_of(push::type::vector_string))
        if (index_of(t) != Index) return with_type<Index + 1>(t, action);
    return action(std::variant_alternative_t<Index, push::value>{});
}

/// `from` as a `To`, where that is the same value written another way.
template <class To, class From>
std::optional<To> recast(From const& from) {
    if constexpr (std::is_same_v<To, From>) {
        return from;
    } else if constexpr (std::is_same_v<To, double> && std::is_same_v<From, std::int64_t>) {
        return static_cast<double>(from);
    } else if constexpr (std::is_same_v<To, std::int64_t> && std::is_same_v<From, double>) {
        if (std::abs(from) < 0x1p53 && from == std::trunc(from)) return static_cast<To>(from);
    } else if constexpr (std::is_same_v<To, bool> && std::is_same_v<From, std::int64_t>) {
        if (from == 0 || from == 1) return from == 1;
    } else if constexpr (std::is_same_v<To, char32_t> && std::is_same_v<From, std::u32string>) {
        if (from.size() == 1) return from[0];
    } else if constexpr (is_std_vector<To> && is_std_vector<From>) {
        To elements;
        for (typename From::value_type const& element : from) {
            auto const converted = recast<typename To::value_type>(element);
            if (!converted) return {};
            elements.push_back(*converted);
        }
        return elements;
    }
    return {};
}

/// Gives `v` the type `wanted`, if it has a value of that type.
inline bool recast(push::value& v, push::type wanted) {
    return v.index() == index_of(wanted) || with_type(wanted, [&]<class To>(To const&) {
               auto converted = std::visit([](auto const& from) { return recast<To>(from); }, v);
               if (converted) v = std::move(*converted);
               return converted.has_value();
           });
}

/// A vector with no elements stands for that of any type.
inline bool is_empty_vector(push::value const& v) {
    auto const* const elements = std::get_if<std::vector<std::int64_t>>(&v);
    return elements != nullptr && elements->empty();
}

inline entry empty_vector(std::size_t capacity) {
    std::vector<std::int64_t> elements;
    elements.reserve(capacity);
    return {std::move(elements)};
}

/// Moves a scalar onto a vector that began empty. Fails if their types differ, unless both are numbers.
inline bool append(push::value& vector, push::value& element) {
    using push::type;
    auto const element_type = static_cast<type>(element.index());
    if (is_empty_vector(vector) || element_type == type::real) {
        if (!recast(vector, vector_of(element_type))) return false;
    } else if (vector.index() == index_of(type::vector_real) && element_type == type::integer) {
        recast(element, type::real);
    }
    return std::visit(
        [&]<class T>(T& scalar) {
            if constexpr (!is_std_vector<T> && !std::is_same_v<T, push::boxed>) {
                auto* const elements = std::get_if<std::vector<T>>(&vector);
                if (elements) elements->push_back(std::move(scalar));
                return elements != nullptr;
            } else {
                return false;
            }
        },
        element);
}

} // namespace graft::io::detail
