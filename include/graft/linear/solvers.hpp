#pragma once

#include <graft/core/solver.hpp>
#include <graft/linear/bit_strings.hpp>
#include <graft/linear/operators.hpp>
#include <graft/select/tournament.hpp>
#include <graft/survive/survival.hpp>
#include <graft/vary/breed.hpp>
#include <graft/vary/combinators.hpp>

namespace graft::linear {

/// A genetic algorithm on bit strings: tournaments of 3, uniform crossover, bit flips, and one elite.
template <class Transfer = transfer::none>
auto make_ga(settings const& given, Transfer transfer = {}) {
    auto variation = vary::chain(vary::sometimes(0.9, uniform_crossover{}), flip_bits{});
    return solver(given, vary::breed{select::tournament(3), variation}, survive::generational{.elites = 1},
                  std::move(transfer));
}

/// A proposer without parents (UMDA): draws each bit at its frequency in the better half of the population.
struct bit_sampler {
    std::vector<double> frequencies{};

    void learn(population<bits> const& survivors) {
        auto const leaders = survivors.errors.leaders((survivors.size() + 1) / 2);
        frequencies.assign(survivors.genomes.front().size(), 0);
        auto const margin = 1 / static_cast<double>(frequencies.size() + 2); // no bit is ever fixed
        for (std::size_t i = 0; i < frequencies.size(); ++i) {
            for (auto const leader : leaders) frequencies[i] += survivors.genomes[leader][i];
            frequencies[i] =
                std::clamp(frequencies[i] / static_cast<double>(leaders.size()), margin, 1 - margin);
        }
    }

    void propose(breeding<bit_strings>& context, bits& child) const {
        child.clear();
        for (auto const frequency : frequencies) child.push_back(context.random.chance(frequency) ? 1 : 0);
    }

    /// For `transfer::learned_parameters`: half of the first population is drawn at the earlier frequencies.
    static void adopt(bit_sampler const& earlier, seeding<bit_strings>& task) {
        for (auto& string : task.genomes.first(task.genomes.size() / 2))
            for (std::size_t i = 0; i < std::min(string.size(), earlier.frequencies.size()); ++i)
                string[i] = task.random.chance(earlier.frequencies[i]) ? 1 : 0;
    }

    auto state() { return std::tie(frequencies); }
};

template <class Transfer = transfer::none>
auto make_umda(settings const& given, Transfer transfer = {}) {
    return solver(given, bit_sampler{}, survive::generational{}, std::move(transfer));
}

/// A move. A problem with `evaluate_move(parent, flip, evaluation&)` scores it without a copy of the genome.
struct flip {
    std::size_t position = 0;

    void apply(bits& string) const {
        if (position < string.size()) string[position] ^= 1U;
    }
};

struct flip_one_bit {
    using move = flip;

    static void propose(breeding<bit_strings>& context, flip& next) {
        next.position = context.random.below(context.space.length);
    }
};

/// (1 + lambda) search by single flips, with four children unless the settings say otherwise.
template <class Transfer = transfer::none>
auto make_one_plus_lambda(settings given, Transfer transfer = {}) {
    given.population = given.population.value_or(1);
    given.children = given.children.value_or(4);
    return solver(given, flip_one_bit{}, survive::plus{}, std::move(transfer));
}

} // namespace graft::linear
