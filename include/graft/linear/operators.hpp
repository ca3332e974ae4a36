#pragma once

#include <graft/core/error.hpp>
#include <graft/core/sampling.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace graft::linear {

/// Flips each bit with probability `rate`; by default, one over the length.
struct flip_bits {
    std::optional<double> rate{};

    void operator()(auto& child, rng& random) const {
        auto const probability =
            rate.value_or(1 / static_cast<double>(std::max<std::size_t>(child.size(), 1)));
        require(probability >= 0 && probability <= 1, "bit flips: the rate must be between 0 and 1");
        for_each_chosen(child.size(), probability, random,
                        [&](std::size_t i, rng&) { child[i] = !child[i]; });
    }
};

/// Takes each gene from a second parent with probability one half.
struct uniform_crossover {
    void operator()(auto& child, auto& mating) const {
        auto const& mate = mating.mate();
        auto const shared = std::min(child.size(), mate.size());
        std::array const parents{std::as_const(child).begin(), mate.begin()};
        auto const out = child.begin();
        std::uint64_t coins = 0;
        for (std::size_t i = 0; i < shared; ++i, coins >>= 1U) {
            if (i % 64 == 0) coins = mating.random();
            out[static_cast<std::ptrdiff_t>(i)] = parents[coins & 1U][static_cast<std::ptrdiff_t>(i)];
        }
    }
};

/// Uniform mutation by addition and deletion (Helmuth, McPhee and Spector, 2018). One pass puts a new gene
/// before each gene; a second deletes genes, new ones too. The space supplies `random_gene(rng)`.
/// If transfer offers a gene source, half of the new genes come from it.
class umad {
public:
    /// The deletion rate that keeps the expected length.
    explicit umad(double addition = 0.09) : umad(addition, addition / (1 + addition)) {}
    umad(double addition, double deletion) : addition_(addition), deletion_(deletion) {
        require(addition >= 0 && addition <= 1 && deletion >= 0 && deletion <= 1,
                "UMAD: rates must be between 0 and 1");
    }

    template <class Genome>
    void operator()(Genome& child, auto& context) const {
        thread_local Genome result;
        result.clear();
        auto& random = context.random;
        auto const lasting_addition = addition_ * (1 - deletion_);
        bool const has_source = context.genes && !context.genes->empty();
        for (auto const& gene : child) {
            if (random.chance(lasting_addition))
                result.push_back(has_source && random.chance(0.5) ? random.pick(*context.genes)
                                                                  : context.space.random_gene(random));
            if (!random.chance(deletion_)) result.push_back(gene);
        }
        child.swap(result);
    }

private:
    double addition_;
    double deletion_;
};

} // namespace graft::linear
