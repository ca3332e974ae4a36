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
        bool is_shrunk;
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
        for (auto const& entry : std::span(ranking).first(std::min(count, most_features)))
            add(tree_of(entry.second), true);
    }

    /// The ridge of the terms that are not shrunk. Classes need one, as a term may separate them.
    double least_ridge() const { return rows.classes > 0 ? 1 : 1e-7 * rows.mass; }

    cholesky factor(double ridge) const {
        cholesky made;
        for (std::size_t i = 0; i < terms.size(); ++i) {
            auto row = gram_[i];
            auto const own = terms[i].is_shrunk ? ridge : least_ridge();
            row[i] += own;
            made.add_row(row, own);
        }
        return made;
    }

    std::vector<double> least_squares(cholesky const& factored, std::size_t output) const {
        auto weights = products_[output];
        factored.solve(weights);
        return weights;
    }

    static constexpr double no_use = 1e15; ///< a ridge that leaves nothing of the shrunk terms

    /// The ridge with the highest marginal likelihood. A finite one must beat `no_use` by `margin` nats.
    double best_ridge(double margin) const {
        std::pair best(cost_of(no_use) - margin, no_use);
        for (double ridge = std::max(3 * rows.mass, 100.0);
             ridge > std::max(1e-4 * rows.mass, rows.classes > 0 ? 1 : 0.0); ridge /= 2.5)
            best = std::min(best, {cost_of(ridge), ridge});
        return best.second;
    }

    double dot(kernel::column const& a, kernel::column const& b) const {
        return kernel::dot(a, b, steps.simd());
    }

private:
    static constexpr std::size_t most_features = 300;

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

    double cost_of(double ridge) const {
        auto const factored = factor(ridge);
        auto const shrunk = static_cast<double>(std::ranges::count(terms, true, &term::is_shrunk));
        double cost = 0;
        for (auto explained : products_) {
            factored.forward(explained);
            auto const left = std::max(1 - cholesky::squared_length(explained) / rows.mass, 1e-5);
            cost +=
                ((rows.mass - 1) * std::log(left) + factored.log_determinant() - shrunk * std::log(ridge)) /
                2;
        }
        return cost;
    }

    formulas const& language_;
    std::vector<std::vector<double>> gram_;     ///< its lower triangle
    std::vector<std::vector<double>> products_; ///< of each target with the terms
};

} // namespace graft::tree::detail
