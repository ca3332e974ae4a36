#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <typeindex>
#include <variant>
#include <vector>

namespace graft::push {

/// Names a stack. A language numbers users' own stacks on from `first_custom`.
enum class type : std::uint8_t {
    boolean,
    integer,
    real,
    character,
    string,
    vector_boolean,
    vector_integer,
    vector_real,
    vector_character,
    vector_string,
    code,
    exec,
    printed, ///< what the program has printed
    first_custom
};

/// The names that program text, files and flags use, in the order of `type`.
inline constexpr std::array<std::string_view, 13> type_names{
    "bool",         "int",         "float",      "char", "str",  "vector_bool", "vector_int",
    "vector_float", "vector_char", "vector_str", "code", "exec", "stdout"};

constexpr std::size_t index_of(type t) { return static_cast<std::size_t>(t); }
constexpr bool is_vector(type t) { return t >= type::vector_boolean && t <= type::vector_string; }
constexpr type vector_of(type element) {
    return static_cast<type>(index_of(element) + index_of(type::vector_boolean));
}
constexpr type element_of(type vector) {
    return static_cast<type>(index_of(vector) - index_of(type::vector_boolean));
}

/// A value of a user's own stack type; `push::box` makes one.
struct boxed {
    std::type_index id;
    std::vector<std::byte> bytes;
    bool operator==(boxed const&) const = default;
};

/// An input, an answer or a constant, outside any machine. The alternatives are in the order of `type`.
using value = std::variant<bool, std::int64_t, double, char32_t, std::u32string, std::vector<bool>,
                           std::vector<std::int64_t>, std::vector<double>, std::vector<char32_t>,
                           std::vector<std::u32string>, boxed>;

/// `std::visit`, at a fraction of its time to compile.
template <std::size_t Index = 0>
auto visit_value(value const& held, auto const& visitor) -> decltype(visitor(false)) {
    if constexpr (Index + 1 < std::variant_size_v<value>)
        if (held.index() != Index) return visit_value<Index + 1>(held, visitor);
    return visitor(std::get<Index>(held));
}

/// One case of a task: the inputs, and the answers wanted for them.
struct example {
    std::vector<value> inputs;
    std::vector<value> outputs;
    bool operator==(example const&) const = default;
};

} // namespace graft::push
