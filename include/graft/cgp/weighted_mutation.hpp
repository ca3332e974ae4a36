#pragma once

#include <graft/cgp/mutation.hpp>

#include <boost/dynamic_bitset.hpp>

#include <ranges>

namespace graft::cgp {

/// How a gene's rate falls as q, the mean fitness of the tasks that it serves, goes from 0 to 1.
enum class weighting : std::uint8_t {
    constant,   ///< it stays at `most`
    linear,     ///< least + (most - least) * (1 - q)
    exponential ///< least + (most - least) * exp(-steepness * q)
};

struct weights {
    weighting curve = weighting::exponential;
    double most = 0.1; ///< also the rate of inactive nodes
    double least = 0;
    double steepness = 3;
    /// If false, an output's own gene has the rate least + (most - least) * fitness, as in the code of Scott
    /// and De Jong: a solved output is then the one that mutates most.
    bool protects_outputs = true;
};

/// The mutation of multitask CGP (Scott and De Jong, 2017), for genomes with an output for each task. A
/// task's fitness is its share of right rows.
class weighted_mutation {
public:
    explicit weighted_mutation(weights const& how = {}) : how_(how) {
        require(detail::checked_rate(how.least) <= detail::checked_rate(how.most) && how.steepness >= 0,
                "weighted mutation: the least rate must not pass the most, nor the steepness be negative");
    }

    /// The rate of the genes of each signal of `parent`, given its errors on a table of `rows` rows.
    void find_rates(circuit const& parent, std::span<double const> errors, std::size_t rows,
                    std::vector<double>& rates) const {
        rates.assign(parent.signals(), how_.most);
        if (how_.curve == weighting::constant) return;
        std::vector<boost::dynamic_bitset<>> serves(parent.signals());
        for (auto const at : parent.active()) serves[at].resize(parent.outputs());
        for (std::size_t i = 0; i < parent.outputs(); ++i) serves[parent.first_output() + i].set(i);
        for (auto const at : parent.active() | std::views::reverse) {
            auto const& tasks = serves[at];
            for (std::size_t i = 0; i < parent[at].does().arity; ++i)
                if (parent[at][i] >= parent.inputs()) serves[parent[at][i]] |= tasks;
            double wrong = 0;
            for (auto task = tasks.find_first(); task != boost::dynamic_bitset<>::npos;
                 task = tasks.find_next(task))
                wrong += errors[task];
            auto const fitness = 1 - wrong / static_cast<double>(rows * tasks.count());
            rates[at] = std::lerp(how_.least, how_.most, share(fitness, at >= parent.first_output()));
        }
    }

    /// Draws at the highest rate, and thins the draws to each gene's own.
    void operator()(edit& move, breeding<circuit_space>& context) const {
        auto const& space = context.space;
        auto const& rates = rates_.at(context.parent).second;
        for_each_chosen(space.genes(), how_.most, context.random, [&](std::size_t gene) {
            if (context.random.unit() * how_.most < rates[space.owner(gene)])
                move.add(space.redraw(gene, context.random));
        });
    }

    void prepare(population<circuit> const& parents) {
        rates_.resize(parents.size());
        for (std::size_t i = 0; i < parents.size(); ++i) {
            auto const& parent = parents.genomes[i];
            require(parents.errors.cases().size() >= parent.outputs() &&
                        parents.errors.cases()[parent.outputs() - 1] == parent.outputs() - 1,
                    "weighted mutation: needs the errors of all outputs, so the case rate must be 1");
            if (std::exchange(rates_[i].first, parent.stamp()) != parent.stamp())
                find_rates(parent, parents.errors.row(i), std::size_t{1} << parent.inputs(),
                           rates_[i].second);
        }
    }

private:
    double share(double fitness, bool is_output) const {
        if (is_output && !how_.protects_outputs) return fitness;
        return how_.curve == weighting::linear ? 1 - fitness : std::exp(-how_.steepness * fitness);
    }

    weights how_;
    std::vector<std::pair<std::uint64_t, std::vector<double>>> rates_; ///< of each parent, with its stamp
};

} // namespace graft::cgp
