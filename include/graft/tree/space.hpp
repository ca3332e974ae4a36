#pragma once

#include <graft/tree/grower.hpp>
#include <graft/tree/notation.hpp>

namespace graft::tree {

/// For each branch. Frozen nodes never count. With the symbols that are not `is_counted`, a branch may be
/// twice as deep and as large.
struct limits {
    std::size_t depth = 17;
    std::size_t size = 1000;
};

/// The programs with a branch of each of the types `roots`.
class program_space {
public:
    using genome = program;
    static constexpr bool position_free = true;

    program_space(vocabulary words, std::vector<type_id> roots, limits most = {}, initialiser first = {})
        : words_(std::make_shared<vocabulary const>(std::move(words))), roots_(std::move(roots)), most_(most),
          first_(first) {
        require(!roots_.empty(), "a program needs a branch");
        require(most.depth <= 200 && most.size >= 1 && most.size <= 1'000'000,
                "limits: the depth is at most 200, and the size from 1 to 1000000");
        check(first);
        for (std::size_t number = 0; number < words_->size(); ++number) {
            auto const& kind = (*words_)[number];
            traits_.push_back({kind.branches, kind.result, kind.is_function, kind.is_counted});
        }
        program least;
        for (std::size_t branch = 0; branch < roots_.size(); ++branch) {
            require(growers_.emplace_back(words_, branch).can_make(roots_[branch]),
                    "no tree of the wanted type can be made: it needs a terminal");
            growers_.back().append_least(least, roots_[branch]);
        }
        require(holds(least), "limits: too small for any tree");
    }

    static void check(initialiser const& how) {
        require(how.least_depth <= how.most_depth && how.most_size >= 1 &&
                    how.most_depth <= (how.method == growth::sized ? 200 : 12),
                "initialiser: needs a size, and depths in order, up to 12 unless it is `sized`");
    }

    vocabulary const& words() const { return *words_; }
    grower const& grower_for(std::size_t branch) const { return growers_[branch]; }
    type_id type_of(node const& one) const { return traits_[one.symbol].result; }
    bool is_function(node const& one) const { return traits_[one.symbol].is_function; }

    program create(rng& random) const {
        program made;
        for (std::size_t branch = 0; branch < roots_.size(); ++branch)
            growers_[branch].append(made, roots_[branch], first_, random);
        repair(made);
        return made;
    }

    /// Whether well-typed trees are a program of this space.
    bool holds(program const& trees) const {
        std::size_t root = 0;
        for (std::size_t branch = 0; branch < roots_.size(); root += trees.nodes[root].size, ++branch)
            if (root == trees.size() || !holds(trees.at(root), branch)) return false;
        return root == trees.size();
    }

    /// Cuts a branch back until it is within the limits. What is missing or out of place becomes the least
    /// tree.
    void repair(program& trees) const {
        if (holds(trees)) return;
        auto const given = trees.branches();
        program mended;
        for (std::size_t branch = 0; branch < roots_.size(); ++branch) {
            program next;
            if (branch < given.size()) next = program(given[branch]);
            for (auto depth = 2 * most_.depth; next.nodes.empty() || !holds(next.nodes, branch); --depth) {
                program cut;
                copy_valid(cut, depth > deepest ? subtree() : next.nodes, roots_[branch], branch, depth);
                next = std::move(cut);
            }
            mended.append(next.nodes);
        }
        trees = std::move(mended);
    }

    /// An import arrives without its source's frozen nodes.
    static void adapt(program& trees, std::string_view /*signature*/, rng& /*random*/) {
        trees.set_frozen(false);
    }

    std::string print(program const& trees) const { return to_text(trees, *words_); }
    program parse(std::string_view text) const { return from_text(text, *words_); }

private:
    struct traits {
        std::uint64_t branches;
        type_id result;
        bool is_function, is_counted;
    };

    bool holds(subtree tree, std::size_t branch) const {
        struct open_node {
            std::uint32_t end;
            std::uint16_t counted, unfrozen; ///< the depths of its arguments
        };
        std::array<open_node, deepest + 2> above; // NOLINT(*-member-init): filled as the walk descends
        above[0] = {UINT32_MAX, 0, 0};
        auto branches = ~std::uint64_t{0};
        std::size_t top = 0, counted = 0, unfrozen = 0;
        for (std::uint32_t i = 0; i < tree.size(); ++i) {
            while (above[top].end <= i) --top;
            auto const& kind = traits_[tree[i].symbol];
            auto const thawed = tree[i].frozen ? 0U : 1U;
            auto const counts = kind.is_counted ? thawed : 0U;
            branches &= kind.branches;
            counted += counts;
            unfrozen += thawed;
            auto const here = above[top];
            if (here.counted > most_.depth || here.unfrozen > 2 * most_.depth || top > deepest) return false;
            above[++top] = {i + tree[i].size, static_cast<std::uint16_t>(here.counted + counts),
                            static_cast<std::uint16_t>(here.unfrozen + thawed)};
            top -= tree[i].size == 1 ? 1 : 0;
        }
        return type_of(tree[0]) == roots_[branch] && counted <= most_.size && unfrozen <= 2 * most_.size &&
               (branches >> std::min<std::size_t>(branch, 63) & 1U) != 0;
    }

    void copy_valid(program& out, subtree tree, type_id type, std::size_t branch, std::size_t depth) const {
        auto const& maker = growers_[branch];
        if (tree.empty() || type_of(tree[0]) != type || !(*words_)[tree[0]].suits(branch) ||
            (depth == 0 && tree.size() > 1) ||
            !std::ranges::all_of((*words_)[tree[0]].arguments,
                                 [&](type_id next) { return maker.can_make(next); }))
            return maker.append_least(out, type);
        out.append(tree[0], [&] {
            for_each_argument(
                tree, [&](subtree next) { copy_valid(out, next, type_of(next[0]), branch, depth - 1); });
        });
    }

    std::shared_ptr<vocabulary const> words_;
    std::vector<type_id> roots_;
    limits most_;
    initialiser first_;
    std::vector<traits> traits_; ///< by symbol, close together
    std::vector<grower> growers_;
};

} // namespace graft::tree
