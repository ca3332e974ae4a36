#pragma once

#include <graft/tree/vocabulary.hpp>

#include <iomanip>
#include <sstream>

/// Programs as text: an S-expression for each branch, with `!` before a frozen node.
namespace graft::tree {

/// No tree is deeper, whatever is left out of a space's limits.
inline constexpr std::size_t deepest = 1000;

namespace detail {

inline void write_tree(std::string& out, subtree tree, vocabulary const& words) {
    auto word = words.word_of(tree[0]);
    if (word.starts_with('!') || word.find_first_of(" \t\v\f()\"") != std::string::npos)
        word = (std::ostringstream() << std::quoted(word)).str();
    out.append(tree.size() > 1 ? "(" : "").append(tree[0].frozen ? "!" : "").append(word);
    for_each_argument(tree, [&](subtree argument) { write_tree(out += ' ', argument, words); });
    out.append(tree.size() > 1 ? ")" : "");
}

class tree_reader {
public:
    tree_reader(std::string_view text, vocabulary const& words) : in_(std::string(text)), words_(words) {}

    program all() && {
        while (!(in_ >> std::ws).eof()) read(0);
        return std::move(made_);
    }

private:
    bool take(char wanted) { return (in_ >> std::ws).peek() == wanted && in_.ignore(); }

    node next_node() {
        bool const frozen = take('!');
        std::string word;
        if (in_.peek() == '"')
            in_ >> std::quoted(word);
        else
            while (in_.peek() != EOF &&
                   std::string_view(" \t\n()").find(static_cast<char>(in_.peek())) == std::string_view::npos)
                word += static_cast<char>(in_.get());
        require(!word.empty(), "a tree ends too soon");
        auto one = words_.node_of(word);
        one.frozen = frozen;
        return one;
    }

    type_id read(std::size_t depth) {
        require(depth <= deepest, "a tree is more than 1000 deep");
        bool const bracketed = take('(');
        auto const root = next_node();
        auto const& kind = words_[root];
        auto const refuse_unless = [&](bool holds) {
            if (!holds) throw bad_input("'" + kind.name + "' has the wrong arguments");
        };
        refuse_unless(bracketed || kind.arguments.empty());
        made_.append(root, [&] {
            for (auto const type : kind.arguments) refuse_unless(!take(')') && read(depth + 1) == type);
        });
        refuse_unless(!bracketed || take(')'));
        return kind.result;
    }

    std::istringstream in_;
    vocabulary const& words_;
    program made_;
};

} // namespace detail

inline std::string to_text(program const& trees, vocabulary const& words) {
    std::string out;
    for (auto const branch : trees.branches())
        detail::write_tree(out.append(out.empty() ? "" : " "), branch, words);
    return out;
}

/// Any number of trees, of any types.
inline program from_text(std::string_view text, vocabulary const& words) {
    return detail::tree_reader(text, words).all();
}

} // namespace graft::tree
