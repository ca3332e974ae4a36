#pragma once

#include <graft/hyper/choices.hpp>
#include <graft/tree/notation.hpp>
#include <graft/tree/real_constant.hpp>

namespace graft::hyper {
namespace detail {

/// A rule's symbols are these, then the constant, then the features.
inline constexpr std::array rule_functions{
    kernel::column_op::add, kernel::column_op::sub, kernel::column_op::mul,   kernel::column_op::div,
    kernel::column_op::min, kernel::column_op::max, kernel::column_op::above, kernel::column_op::choose};
inline constexpr std::size_t first_feature = rule_functions.size() + 1;

} // namespace detail

/// What rules are made of. `constants` is their share of the terminals in random rules.
inline tree::vocabulary rule_words(std::span<std::string const> features, double constants = 0.2) {
    require(!features.empty() && features.size() <= 64, "domain: needs from 1 to 64 features");
    tree::vocabulary words;
    for (auto const op : detail::rule_functions)
        words.add({std::string(info(op).name), 0, std::vector<tree::type_id>(info(op).arity),
                   op <= kernel::column_op::div ? 0.17 : 0.08});
    words.add({.name = "", .weight = constants, .payload = tree::real_constant([](rng& random) {
                                                    return static_cast<float>(
                                                        std::pow(10, 2.5 * random.unit() - 2));
                                                })});
    for (auto const& name : features)
        words.add({.name = name, .weight = (1 - constants) / static_cast<double>(features.size())});
    return words;
}

inline tree::program parse_rule(std::string_view formula, tree::vocabulary const& words) {
    try {
        auto rule = tree::from_text(formula, words);
        require(rule.branches().size() == 1, "a rule is one formula");
        return rule;
    } catch (bad_input const& fault) {
        std::string features;
        for (auto symbol = detail::first_feature; symbol < words.size(); ++symbol)
            features += ' ' + words[symbol].name;
        throw bad_input(fault.what() + ("; the domain's features are" + features));
    }
}

/// Runs one rule on all the choices of a step at once.
class ranker {
public:
    ranker() = default;
    ranker(ranker const& other) : rule_(other.rule_), reads_(other.reads_) {}
    ranker& operator=(ranker const&) = delete;
    ~ranker() = default;

    void assign(tree::program const& rule) {
        rule_ = rule;
        reads_ = 0;
        for (auto const& one : rule.nodes)
            if (one.symbol >= detail::first_feature)
                reads_ |= std::uint64_t{1} << (one.symbol - detail::first_feature);
        compiled_for_ = 0;
    }

    /// Empties the choices, and has them compute what this rule reads. A ranker must always get the same
    /// ones.
    void ask(choices& next, std::size_t features) const {
        next.ids_.clear();
        next.columns_.resize(features);
        next.wanted_ = reads_;
        next.described_ = false;
    }

    /// The first of the highest choices, if there are any. NaN is lowest.
    std::optional<int> pick(choices const& next) {
        auto const count = next.ids_.size();
        if (count < 2) return count == 0 ? std::nullopt : std::optional(next.ids_[0]);
        require(next.described_, "domain: list must call describe");
        if (compiled_for_ != next.room_) compile(next);
        steps_.run_keeping(count);
        std::size_t best = 0;
        auto highest = -HUGE_VALF;
        for (std::size_t i = 0; i < count; ++i) {
            best = ranks_[i] > highest ? i : best;
            highest = std::max(highest, ranks_[i]);
        }
        return next.ids_[best];
    }

private:
    void compile(choices const& next) {
        compiled_for_ = next.room_;
        ranks_.resize(next.room_);
        steps_.forget();
        steps_.output(compile(rule_.nodes, next), ranks_);
    }

    kernel::operand compile(tree::subtree formula, choices const& next) {
        std::size_t const symbol = formula[0].symbol;
        if (symbol >= detail::first_feature)
            return kernel::column_program::input(next.columns_[symbol - detail::first_feature]);
        if (formula.size() == 1) return steps_.constant(tree::from_payload<float>(formula[0].payload));
        std::array<kernel::operand, 3> arguments;
        auto* argument = arguments.data();
        tree::for_each_argument(formula, [&](tree::subtree part) { *argument++ = compile(part, next); });
        return steps_.apply(detail::rule_functions[symbol], arguments[0], arguments[1], arguments[2]);
    }

    tree::program rule_;
    std::uint64_t reads_ = 0;
    kernel::column_program steps_;
    kernel::column ranks_;
    std::size_t compiled_for_ = 0; ///< the room of the columns, which move when they grow
};

/// The rules of a construction, and their room to work in. One serves one thread.
struct builder {
    std::vector<ranker> rules;
    choices next{};
};

} // namespace graft::hyper
