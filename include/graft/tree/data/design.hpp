#pragma once

#include <graft/tree/data/formulas.hpp>
#include <graft/tree/data/linear_algebra.hpp>

namespace graft::tree::detail {

/// Terms, standardised and weighted, and what least squares on them gives. Some are shrunk by a common ridge.
class design {
public:
    struct term {
        program tree;
        moments raw;
        kernel::column values;
        bool is_shrunk = false;
    };

    design(formulas const& language, sample const& of, kernel::tier simd)
        : rows(of), steps(simd), language_(language) {
        for (std::size_t output = 0; output < rows.outputs(); ++output) {
            target_moments.push_back(standardise(targets.emplace_back(rows.wanted(output))));
            products_.emplace_back();
        }
    }

    sample const& rows;
    kernel::column_program steps;
    std::vector<term> terms;
    std::vector<kernel::column> targets; ///< standardised too
    std::vector<moments> target_moments;

    /// Leaves out a term that does not vary.
    bool add(program tree, bool is_shrunk) {
        auto next = evaluated(std::move(tree), is_shrunk);
        if (!next.raw.varies()) return false;
        terms.push_back(std::move(next));
        auto& row = gram_.emplace_back();
        for (auto const& other : terms) row.push_back(dot(other.values, terms.back().values));
        for (std::size_t output = 0; output < targets.size(); ++output)
            products_[output].push_back(dot(targets[output], terms.back().values));
        return true;
    }

    /// Of more than 300, those that correlate most with the target.
    void add_features() {
        std::vector<std::pair<double, std::size_t>> ranking;
        auto const count = language_.features.size();
        auto const tree_of = [&](std::size_t index) {
            return program(std::array{language_.feature_node(index, rows.inputs.mean(index))});
        };
        for (std::size_t index = 0; index < count; ++index) {
            ranking.emplace_back(0, index);
            if (count <= most_features) continue;
            auto const next = evaluated(tree_of(index), true);
            for (auto const& target : targets)
                ranking.back().first -= next.raw.varies() ? std::pow(dot(target, next.values), 2) : 0;
        }
        std::ranges::sort(ranking);
        for (std::size_t i = most_features; i < count; ++i)
            selection_cost_ +=
                std::log(static_cast<double>(i + 1) / static_cast<double>(i + 1 - most_features));
        for (auto const& entry : std::span(ranking).first(std::min(count, most_features)))
            add(tree_of(entry.second), true);
    }

    /// The ridge of the terms that are not shrunk. Classes need one, as a term may separate them.
    double least_ridge() const { return rows.classes > 0 ? 1 : 1e-7 * rows.mass; }

    cholesky factor(double ridge) const { return factor(ridge, in_use(ridge)); }

    std::vector<double> least_squares(cholesky const& factored, std::size_t output) const {
        auto weights = products_[output];
        factored.solve(weights);
        return weights;
    }

    /// Chooses by marginal likelihood among all of the shrunk terms under a ridge, a few of them unshrunk,
    /// both, and none; drops those that have no part; and gives the ridge. A ridge must win by `margin` nats;
    /// a classifier that has no other term always gets one.
    double settle(double margin) {
        auto const dense = best_ridge(margin);
        std::vector<std::size_t> promoted;
        auto const naming = std::log(static_cast<double>(language_.features.size()));
        while (promoted.size() < 20)
            if (auto const next = most_useful(naming))
                terms[promoted.emplace_back(*next)].is_shrunk = false;
            else
                break;
        auto best = promoted.empty() ? dense : best_ridge(margin);
        if (best.first + naming * static_cast<double>(promoted.size()) + 3 > dense.first) {
            for (auto const i : promoted) terms[i].is_shrunk = true;
            best = dense;
        }
        keep_only(in_use(best.second));
        return best.second;
    }

    double dot(kernel::column const& a, kernel::column const& b) const {
        return kernel::dot(a, b, steps.simd());
    }

private:
    static constexpr std::size_t most_features = 300;
    static constexpr double no_use = 1e15; ///< the ridge that stands for leaving the shrunk terms out

    moments standardise(kernel::column& values) {
        auto const raw = centre_and_weigh(values, rows, steps);
        combine(std::array<kernel::column const*, 1>{&values},
                std::array{raw.varies() ? 1 / raw.deviation : 0}, rows.rows(), values, steps);
        return raw;
    }

    term evaluated(program tree, bool is_shrunk) {
        term made{std::move(tree), {}, rows.blank(), is_shrunk};
        steps.output(language_.compile(made.tree.nodes, rows.inputs, steps), made.values);
        steps.run(rows.rows());
        made.raw = standardise(made.values);
        return made;
    }

    std::vector<std::size_t> in_use(double ridge) const {
        std::vector<std::size_t> used;
        for (std::size_t i = 0; i < terms.size(); ++i)
            if (ridge < no_use || !terms[i].is_shrunk) used.push_back(i);
        return used;
    }

    static std::vector<double> taken(std::vector<double> const& from, std::span<std::size_t const> places) {
        std::vector<double> part(places.size());
        std::ranges::transform(places, part.begin(), [&](std::size_t i) { return from[i]; });
        return part;
    }

    /// `used` is in rising order.
    cholesky factor(double ridge, std::span<std::size_t const> used) const {
        cholesky made;
        for (std::size_t k = 0; k < used.size(); ++k) {
            auto row = taken(gram_[used[k]], used.first(k + 1));
            auto const own = terms[used[k]].is_shrunk ? ridge : least_ridge();
            row[k] += own;
            made.add_row(row, own);
        }
        return made;
    }

    double cost_of(double ridge) const {
        auto const used = in_use(ridge);
        auto const factored = factor(ridge, used);
        auto const shrunk =
            ridge < no_use ? static_cast<double>(std::ranges::count(terms, true, &term::is_shrunk)) : 0;
        auto cost = ridge < no_use ? selection_cost_ : 0;
        for (auto const& all : products_) {
            auto explained = taken(all, used);
            factored.forward(explained);
            auto const left = std::max(1 - cholesky::squared_length(explained) / rows.mass, 1e-5);
            cost +=
                ((rows.mass - 1) * std::log(left) + factored.log_determinant() - shrunk * std::log(ridge)) /
                2;
        }
        return cost;
    }

    /// The least cost, and its ridge.
    std::pair<double, double> best_ridge(double margin) const {
        std::pair best(rows.classes > 0 && in_use(no_use).empty() ? HUGE_VAL : cost_of(no_use), no_use);
        for (double ridge = std::max(3 * rows.mass, 100.0);
             ridge > std::max(1e-4 * rows.mass, rows.classes > 0 ? 1 : 0.0); ridge /= 2.5)
            best = std::min(best, {cost_of(ridge) + margin, ridge});
        return best;
    }

    /// The shrunk term that adds most to the others, if that is worth `price` nats.
    std::optional<std::size_t> most_useful(double price) {
        std::pair<double, std::optional<std::size_t>> best(cost_of(no_use) - price, std::nullopt);
        for (auto const i : in_use(0)) {
            if (!std::exchange(terms[i].is_shrunk, false)) continue;
            best = std::min(best, {cost_of(no_use), i});
            terms[i].is_shrunk = true;
        }
        return best.second;
    }

    void keep_only(std::span<std::size_t const> used) {
        for (std::size_t k = 0; k < used.size(); ++k) {
            gram_[k] = taken(gram_[used[k]], used.first(k + 1));
            std::swap(terms[k], terms[used[k]]);
        }
        gram_.resize(used.size());
        terms.resize(used.size());
        for (auto& all : products_) all = taken(all, used);
    }

    formulas const& language_;
    double selection_cost_ = 0;                 ///< of naming the features that were taken
    std::vector<std::vector<double>> gram_;     ///< its lower triangle
    std::vector<std::vector<double>> products_; ///< of each target with the terms
};

} // namespace graft::tree::detail
