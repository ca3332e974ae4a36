#pragma once

#include <graft/push/instructions/characters.hpp>
#include <graft/push/instructions/code.hpp>
#include <graft/push/instructions/vectors.hpp>

#include <memory>

namespace graft::push {

/// A language with the built-in instructions of the bool, int and exec stacks and of those named.
/// A vector stack brings the stack of its elements. Only these stacks' instructions are compiled.
template <type... Stacks>
std::shared_ptr<language> make_language() {
    using enum type;
    constexpr stack_set wanted{Stacks..., (is_vector(Stacks) ? element_of(Stacks) : Stacks)...};
    auto result = std::make_shared<language>(wanted);
    auto& lang = *result;
    for (std::size_t i = 0; i <= index_of(exec); ++i)
        if (lang.stacks().has(static_cast<type>(i)))
            detail::add_stack_instructions(lang, static_cast<type>(i));
    detail::add_logic(lang);
    detail::add_integers(lang);
    detail::add_exec(lang);
    if constexpr (wanted.has(real)) detail::add_floats(lang);
    if constexpr (wanted.has(string)) detail::add_strings(lang);
    if constexpr (wanted.has(character)) detail::add_characters(lang);
    if constexpr (wanted.has(vector_boolean)) detail::add_vectors<std::int64_t>(lang, vector_boolean);
    if constexpr (wanted.has(vector_integer)) detail::add_vectors<std::int64_t>(lang, vector_integer);
    if constexpr (wanted.has(vector_character)) detail::add_vectors<std::int64_t>(lang, vector_character);
    if constexpr (wanted.has(vector_real)) detail::add_vectors<double>(lang, vector_real);
    if constexpr (wanted.has(vector_string)) detail::add_vectors<text>(lang, vector_string);
    if constexpr (wanted.has(code)) detail::add_code(lang);
    return result;
}

/// All 429 built-in instructions.
template <type... None>
std::shared_ptr<language> make_full_language() {
    using enum type;
    return make_language<None..., vector_boolean, vector_integer, vector_real, vector_character,
                         vector_string, code>();
}

/// Gives `T` a stack, with `NAME_pop`, `NAME_dup`, `NAME_eq` and the other instructions that every stack has.
template <custom_value T>
type add_stack(language& lang, std::string const& name) {
    auto const stack = lang.declare_stack<T>(name);
    detail::add_stack_instructions(lang, stack);
    lang.add(name + "_eq", [](T const& a, T const& b) { return a == b; });
    return stack;
}

} // namespace graft::push
