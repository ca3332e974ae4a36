#pragma once

#include <graft/tree/data/design.hpp>

namespace graft::tree::detail {

/// A normal prior on a weight.
struct belief {
    double mean = 0, precision = 0;
};

struct logistic_fit {
    std::vector<double> weights;
    double cost = 0; ///< minus the log of the marginal likelihood, by Laplace's approximation
};

/// Logistic regression by damped Newton steps. The rows of `inputs` are multiplied by the roots of their
/// weights.
inline logistic_fit fit_logistic(std::span<kernel::column const* const> inputs,
                                 std::span<belief const> priors, kernel::column const& truth,
                                 sample const& rows, kernel::column_program& steps) {
    auto scores = rows.blank(), residuals = rows.blank(), curvatures = rows.blank(), curved = rows.blank();
    auto const loss_at = [&](std::vector<double> const& weights) {
        combine(inputs, weights, rows.rows(), scores, steps);
        double loss = 0;
        for (std::size_t row = 0; row < rows.rows(); ++row) {
            auto const odds = static_cast<double>(scores[row] / rows.roots[row]);
            auto const chance = 1 / (1 + std::exp(-std::abs(odds))); // of the likelier class
            loss += rows.weights[row] *
                    (((odds > 0) == (truth[row] > 0) ? 0 : std::abs(odds)) - std::log(chance));
            residuals[row] =
                static_cast<float>(rows.roots[row] * (truth[row] - (odds > 0 ? chance : 1 - chance)));
            curvatures[row] = static_cast<float>(chance * (1 - chance));
        }
        for (std::size_t i = 0; i < weights.size(); ++i)
            loss += priors[i].precision * std::pow(weights[i] - priors[i].mean, 2) / 2;
        return loss;
    };

    std::vector<double> weights(inputs.size());
    auto loss = loss_at(weights);
    cholesky hessian;
    for (int round = 0; round < 50; ++round) {
        std::vector<double> change(inputs.size());
        hessian.clear();
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            steps.output(
                steps.apply(kernel::column_op::mul, steps.input(*inputs[i]), steps.input(curvatures)),
                curved);
            steps.run(rows.rows());
            std::vector<double> row(i + 1);
            for (std::size_t k = 0; k <= i; ++k) row[k] = kernel::dot(curved, *inputs[k], steps.simd());
            row[i] += priors[i].precision;
            hessian.add_row(row, priors[i].precision);
            change[i] = kernel::dot(*inputs[i], residuals, steps.simd()) -
                        priors[i].precision * (weights[i] - priors[i].mean);
        }
        hessian.solve(change);
        auto const before = loss;
        for (double length = 1; length > 1e-3 && loss == before; length /= 2) {
            auto next = weights;
            for (std::size_t i = 0; i < next.size(); ++i) next[i] += length * change[i];
            if (auto const reached = loss_at(next); reached < loss)
                std::tie(weights, loss) = std::tie(next, reached);
        }
        if (before - loss < 1e-4 + 1e-7 * loss) break;
    }
    for (auto const& prior : priors) loss -= std::log(prior.precision) / 2;
    return {weights, loss + hessian.log_determinant() / 2};
}

} // namespace graft::tree::detail
