#pragma once

#include <graft/push/genome.hpp>
#include <graft/push/language.hpp>
#include <graft/push/lexer.hpp>

namespace graft::push {
namespace detail {

/// A literal, an input, an instruction or `close`.
inline item read_atom(lexer& source, language const& lang) {
    if (auto const constant = source.literal()) return lang.literal(*constant);
    auto const word = source.word();
    if (word == "close") return close_item;
    if (code const known = lang.find(word)) {
        if (known->op->variants > 0) source.refuse("'" + word + "' needs a number, as in '" + word + "_0'");
        return *known;
    }
    if (word.starts_with("input_"))
        if (auto const index = number_in<std::uint32_t>(word.substr(6))) return input_item(*index);
    if (auto const variant = lang.find_variant(word)) return *variant;
    source.refuse(word.empty() ? "a bracket is out of place" : "unknown instruction '" + word + "'");
}

/// The items up to the closing bracket, or at depth 0 up to the end.
inline code read_block(lexer& source, language const& lang, arena& memory, std::size_t depth = 0) {
    if (depth > max_depth) source.refuse("blocks are nested deeper than the limit of 1000");
    std::vector<code> items;
    while (depth == 0 ? !source.at_end() : !source.take(')')) {
        if (source.at_end()) source.refuse("a block is never closed");
        items.push_back(source.take('(') ? read_block(source, lang, memory, depth + 1)
                                         : memory.copy(read_atom(source, lang)));
        if (*items.back() == close_item) source.refuse("'close' belongs in a genome; a program has brackets");
    }
    return make_block(memory, items.size(), [&](std::size_t i) { return items[i]; });
}

} // namespace detail

/// Reads one literal, such as `-3`, `"text"` or `[int 1 2]`.
inline value parse_value(std::string_view source) {
    detail::lexer tokens(source);
    auto constant = tokens.literal();
    if (!constant || !tokens.at_end())
        tokens.refuse(R"(expected one literal, such as 3, 2.5, true, 'c', "text" or [int 1 2])");
    return std::move(*constant);
}

inline genome parse_genome(language const& lang, std::string_view source) {
    detail::lexer tokens(source);
    genome genes;
    genes.reserve(1 + static_cast<std::size_t>(std::ranges::count(source, ' ')));
    while (!tokens.at_end()) {
        if (tokens.take('(') || tokens.take(')'))
            tokens.refuse("a genome has no brackets: 'close' ends a block");
        genes.push_back(detail::read_atom(tokens, lang));
    }
    return genes;
}

} // namespace graft::push
