#pragma once

#include <graft/real/matrix.hpp>

namespace graft::real::detail {

/// The constants of CMA-ES, as in Table 1 of Hansen's tutorial (arXiv:1604.00772).
struct cmaes_rates {
    cmaes_rates() = default;
    cmaes_rates(std::size_t variables, std::size_t children) : weights(children), parents(children / 2) {
        auto const n = static_cast<double>(variables);
        for (std::size_t i = 0; i < children; ++i)
            weights[i] = std::log(static_cast<double>(children + 1) / static_cast<double>(2 * i + 2));
        auto const good = std::span(weights).first(parents);
        auto const bad = std::span(weights).subspan(parents);
        auto const sum = [](std::span<double> part) {
            return std::accumulate(part.begin(), part.end(), 0.0);
        };
        auto const mass_of = [&](std::span<double> part) {
            return sum(part) * sum(part) / squared_length(part);
        };
        auto const scale_to = [&](std::span<double> part, double total) {
            for (auto const factor = total / sum(part); auto& weight : part) weight *= factor;
        };
        mass = mass_of(good);
        step_path = (mass + 2) / (n + mass + 5);
        damping = 1 + 2 * std::max(0.0, std::sqrt((mass - 1) / (n + 1)) - 1) + step_path;
        shape_path = (4 + mass / n) / (n + 4 + 2 * mass / n);
        rank_one = 2 / ((n + 1.3) * (n + 1.3) + mass);
        rank_mu = std::min(1 - rank_one, 2 * (0.25 + mass - 2 + 1 / mass) / ((n + 2) * (n + 2) + mass));
        scale_to(good, 1);
        scale_to(bad, -std::min({1 + rank_one / rank_mu, 1 + 2 * mass_of(bad) / (mass + 2),
                                 (1 - rank_one - rank_mu) / (n * rank_mu)}));
        usual_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
        longest = std::sqrt(n) + 2 * n / (n + 2);
    }

    point weights;           ///< by rank: those of the parents add up to 1, and the others are negative
    std::size_t parents = 0; ///< mu
    double mass = 0;         ///< mu_eff
    double step_path = 0, damping = 0, shape_path = 0, rank_one = 0, rank_mu = 0;
    double usual_length = 0; ///< of a standard normal vector
    double longest = 0;      ///< that a step which was not sampled may count as (Hansen, arXiv:1110.4181)
};

} // namespace graft::real::detail
