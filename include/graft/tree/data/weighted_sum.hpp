#pragma once

#include <graft/tree/data/logistic.hpp>

/// From terms to a finished model: their weights are fitted, and written into trees.
namespace graft::tree::detail {

/// A constant plus multiples of trees. Sums and multiples within those are taken apart, and like trees
/// joined.
class weighted_sum {
public:
    explicit weighted_sum(formulas const& language) : language_(language) {}

    double constant = 0;

    void include(subtree tree, double weight) {
        using enum kernel::column_op;
        auto const role = language_.meaning_of(tree[0]).does;
        auto const is_constant = [&](node const& one) {
            return language_.meaning_of(one).does == formulas::role::constant;
        };
        if (is_constant(tree[0])) {
            constant += weight * from_payload<float>(tree[0].payload);
        } else if (role == formulas::role::prior) {
            include(tree.subspan(1), weight);
        } else if (language_.is(tree[0], add) || language_.is(tree[0], sub)) {
            include(tree.subspan(1, tree[1].size), weight);
            include(tree.subspan(1 + tree[1].size), language_.is(tree[0], sub) ? -weight : weight);
        } else if (language_.is(tree[0], mul) && is_constant(tree[1])) {
            include(tree.subspan(2), weight * from_payload<float>(tree[1].payload));
        } else if (language_.is(tree[0], mul) && tree[1].size + 2 == tree.size() &&
                   is_constant(tree.back())) {
            include(tree.subspan(1, tree[1].size), weight * from_payload<float>(tree.back().payload));
        } else if (!joins_like_feature(tree[0], weight)) {
            program term(tree);
            term.set_frozen(false);
            auto const known = std::ranges::find(parts_, term, &part::tree);
            (known == parts_.end() ? parts_.emplace_back(part{term}) : *known).weight += weight;
        }
    }

    /// As a balanced tree, which stays shallow.
    void append_to(program& out) const {
        append(out, 0, parts_.size() + (constant != 0 || parts_.empty() ? 1 : 0));
    }

private:
    struct part {
        program tree;
        double weight = 0;
    };

    /// Multiples of one feature with two fills are a multiple of it with a third.
    bool joins_like_feature(node const& leaf, double weight) {
        auto const known =
            std::ranges::find(parts_, leaf.symbol, [](part const& one) { return one.tree.nodes[0].symbol; });
        if (language_.meaning_of(leaf).does != formulas::role::feature || known == parts_.end()) return false;
        auto& payload = known->tree.nodes[0].payload;
        auto const sum = known->weight + weight;
        if (std::abs(sum) <= 1e-3 * std::abs(weight)) return false;
        auto const fill = std::lerp(double{from_payload<reading>(payload).fill},
                                    double{from_payload<reading>(leaf.payload).fill}, weight / sum);
        payload = to_payload(reading{static_cast<float>(fill)});
        known->weight = sum;
        return true;
    }

    void append(program& out, std::size_t first, std::size_t end) const {
        if (end - first > 1)
            out.append(language_.named("add"), [&] {
                append(out, first, std::midpoint(end, first));
                append(out, std::midpoint(end, first), end);
            });
        else if (first == parts_.size())
            out.nodes.push_back(language_.constant(constant));
        else
            out.append(language_.named("mul"), [&] {
                out.nodes.push_back(language_.constant(parts_[first].weight));
                out.append(parts_[first].tree.nodes);
            });
    }

    formulas const& language_;
    std::vector<part> parts_;
};

/// `weights` are of the standardised terms.
inline weighted_sum in_raw_units(design const& made, formulas const& language,
                                 std::span<double const> weights, double constant) {
    weighted_sum sum(language);
    sum.constant = constant;
    for (std::size_t i = 0; i < made.terms.size(); ++i) {
        if (weights[i] == 0) continue;
        auto const& [mean, deviation] = made.terms[i].raw;
        sum.include(made.terms[i].tree.nodes, weights[i] / deviation);
        sum.constant -= weights[i] / deviation * mean;
    }
    return sum;
}

inline program regression_of(design const& made, formulas const& language, double ridge) {
    auto weights = made.least_squares(made.factor(ridge), 0);
    auto const [mean, deviation] = made.target_moments[0];
    for (auto& weight : weights) weight = std::abs(weight) < 1e-5 ? 0 : weight * deviation;
    auto sum = in_raw_units(made, language, weights, mean);
    if (made.target_moments[0].varies() && std::abs(sum.constant) < 1e-5 * deviation) sum.constant = 0;
    program out;
    sum.append_to(out);
    return out;
}

/// A tree of log odds for each output, against all other classes. `precision` is that of the shrunk terms.
/// If the term `trusted` is another task's log odds, they are taken to hold, unless the rows speak against
/// them.
inline program classifier_of(design& made, formulas const& language, double precision,
                             std::optional<std::size_t> trusted = {}) {
    auto const& rows = made.rows;
    std::vector<kernel::column const*> inputs;
    std::vector<belief> priors;
    for (auto const& term : made.terms) {
        inputs.push_back(&term.values);
        priors.push_back({0, term.is_shrunk ? precision : 0.2});
    }
    inputs.push_back(&rows.roots);
    priors.push_back({0, 0.01});

    program out;
    for (std::size_t output = 0; output < rows.outputs(); ++output) {
        auto const truth = rows.wanted(output);
        auto best = fit_logistic(inputs, priors, truth, rows, made.steps);
        if (trusted && rows.outputs() == 1) {
            auto const [mean, deviation] = made.terms[*trusted].raw;
            auto informed = priors;
            informed[*trusted] = {deviation, std::pow(0.3 * deviation, -2)}; // a slope of 1 +- 0.3
            informed.back() = {mean, 0.3}; // the share of each class may be quite another
            if (auto other = fit_logistic(inputs, informed, truth, rows, made.steps);
                other.cost < best.cost + 3)
                best = std::move(other);
        }
        for (auto& weight : best.weights) weight = std::abs(weight) < 1e-6 ? 0 : weight;
        in_raw_units(made, language, best.weights, best.weights.back()).append_to(out);
    }
    return out;
}

} // namespace graft::tree::detail
