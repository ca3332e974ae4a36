#pragma once

#include <graft/tree/vocabulary.hpp>

#include <memory>

namespace graft::tree {

enum class growth : std::uint8_t {
    ramped, ///< `full` or `grow`, at even odds: Koza's ramped half-and-half
    full,   ///< functions down to the depth, then terminals
    grow,   ///< any symbol down to the depth
    sized   ///< a size up to `most_size`, which each function deals out among its arguments
};

/// How random trees are made. A lone terminal has depth 0.
struct initialiser {
    growth method = growth::ramped;
    std::size_t least_depth = 2, most_depth = 6; ///< each tree's depth is drawn between these
    std::size_t most_size = 40;
};

/// Makes random, well-typed trees of the symbols that one branch may use.
class grower {
public:
    grower(std::shared_ptr<vocabulary const> words, std::size_t branch)
        : words_(std::move(words)), least_depth_(words_->size(), never) {
        for (std::size_t depth = 0; admit(depth, branch); ++depth) {
        }
    }

    bool can_make(type_id type) const { return type < menus_.size() && menus_[type].depth != never; }

    void append(program& out, type_id type, initialiser const& how, rng& random) const {
        if (how.method == growth::sized)
            return append_sized(out, type, 1 + random.below(how.most_size), how.most_depth, random);
        auto const depth = how.least_depth + random.below(how.most_depth - how.least_depth + 1);
        append_deep(out, type, depth,
                    how.method == growth::ramped ? random.chance(0.5) : how.method == growth::full, random);
    }

    /// The shallowest tree of a type.
    void append_least(program& out, type_id type) const {
        rng fixed(type);
        auto const root = words_->drawn(menus_[type].shallowest, fixed);
        out.append(root, [&] {
            for (auto const argument : (*words_)[root].arguments) append_least(out, argument);
        });
    }

    /// A random symbol of that type that passes the test, if a few tries find one.
    std::optional<node> draw(type_id type, bool function, rng& random, auto const& passes) const {
        if (!can_make(type)) return {};
        auto const& from = menus_[type].kinds[function ? 1 : 0];
        for (int tries = 0; tries < 12 && !from.symbols.empty(); ++tries) {
            auto const place =
                std::upper_bound(from.sums.begin(), from.sums.end() - 1, random.unit() * from.total());
            if (auto const number = from.symbols[place - from.sums.begin()]; passes(number))
                return words_->drawn(number, random);
        }
        return {};
    }

private:
    static constexpr std::size_t never = SIZE_MAX;

    struct choices {
        std::vector<std::uint16_t> symbols;
        std::vector<double> sums; ///< of their weights

        double total() const { return sums.empty() ? 0 : sums.back(); }
    };
    struct menu {
        std::array<choices, 2> kinds; ///< terminals, and functions
        std::size_t depth = never;    ///< of the shallowest tree
        std::uint16_t shallowest = 0;
    };

    /// Takes in the symbols whose shallowest trees have this depth.
    bool admit(std::size_t depth, std::size_t branch) {
        bool any = false;
        for (std::size_t i = 0; i < words_->size(); ++i) {
            auto const number = static_cast<std::uint16_t>(i);
            auto const& next = (*words_)[number];
            auto const is_ready = [&](type_id type) { return can_make(type) && menus_[type].depth < depth; };
            if (least_depth_[number] != never || next.weight == 0 || !next.suits(branch) ||
                !std::ranges::all_of(next.arguments, is_ready))
                continue;
            any = true;
            least_depth_[number] = depth;
            menus_.resize(std::max<std::size_t>(menus_.size(), next.result + 1U));
            auto& [kinds, least, shallowest] = menus_[next.result];
            if (least == never) std::tie(least, shallowest) = std::pair(depth, number);
            auto& list = kinds[next.is_function ? 1 : 0];
            list.sums.push_back(list.total() + next.weight);
            list.symbols.push_back(number);
        }
        return any;
    }

    node draw_within(type_id type, bool function, std::size_t depth, rng& random) const {
        auto const fits = [&](std::uint16_t number) { return least_depth_[number] <= depth; };
        for (bool const kind : {function, !function})
            if (auto const found = draw(type, kind, random, fits)) return *found;
        return words_->drawn(menus_[type].shallowest, random);
    }

    void append_deep(program& out, type_id type, std::size_t depth, bool full, rng& random) const {
        auto const& [terminals, functions] = menus_[type].kinds;
        bool const goes_on = depth > 0 && (full || random.unit() * (terminals.total() + functions.total()) >=
                                                       terminals.total());
        auto const root = draw_within(type, goes_on, depth, random);
        out.append(root, [&] {
            for (auto const argument : (*words_)[root].arguments)
                append_deep(out, argument, std::max<std::size_t>(depth, 1) - 1, full, random);
        });
    }

    void append_sized(program& out, type_id type, std::size_t size, std::size_t depth, rng& random) const {
        auto const root = draw_within(type, size > 1 && depth > 0, depth, random);
        auto const& arguments = (*words_)[root].arguments;
        std::vector<std::size_t> shares(arguments.size(), 1);
        for (auto dealt = 1 + shares.size(); dealt < size && !shares.empty(); ++dealt)
            ++shares[random.below(shares.size())];
        out.append(root, [&] {
            for (std::size_t i = 0; i < shares.size(); ++i)
                append_sized(out, arguments[i], shares[i], std::max<std::size_t>(depth, 1) - 1, random);
        });
    }

    std::shared_ptr<vocabulary const> words_;
    std::vector<std::size_t> least_depth_; ///< by symbol
    std::vector<menu> menus_;              ///< by type
};

} // namespace graft::tree
