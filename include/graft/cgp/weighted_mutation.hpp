#pragma once

#include <graft/cgp/mutation.hpp>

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
/// task's fitness is 1 minus its error over the worst: its share of right rows.
class weighted_mutation : public detail::keeps_to_grid {
public:
    explicit weighted_mutation(weights const& how = {}) : how_(how) {
        require(detail::checked_rate(how.least) <= detail::checked_rate(how.most) && how.steepness >= 0,
                "weighted mutation: the least rate must not pass the most, nor the steepness be negative");
    }

    /// The rate of the genes of each signal of `parent`, given each output's fitness.
    void find_rates(circuit const& parent, std::span<double const> fitness,
                    std::vector<double>& rates) const {
        rates.assign(parent.signals(), how_.most);
        if (how_.curve == weighting::constant) return;
        thread_local std::vector<service> serves;
        serves.assign(parent.signals(), {});
        for (std::size_t first = 0; first < parent.outputs(); first += 64)
            add_tasks(parent, fitness, first, serves);
        for (auto const at : parent.active()) {
            auto const mean = 1 - serves[at].shortfall / serves[at].tasks;
            rates[at] = how_.least + (how_.most - how_.least) * share(mean, at >= parent.first_output());
        }
    }

    /// Draws at the highest rate, and thins the draws to each gene's own.
    void operator()(edit& move, breeding<circuit_space>& context) const {
        auto const& space = context.space;
        auto const& rates = rates_.at(context.parent).second;
        for_each_chosen(space.genes(), how_.most, context.random, [&](std::size_t gene, rng& random) {
            auto const next = space.redraw(gene, random);
            move.add_if(random.unit() * how_.most < rates[next.at], next);
        });
    }

    void prepare(population<circuit> const& parents, circuit_space const& space) {
        rates_.resize(parents.size());
        for (std::size_t i = 0; i < parents.size(); ++i) {
            auto const& parent = parents.genomes[i];
            require(parents.errors.cases().size() >= parent.outputs() &&
                        parents.errors.cases()[parent.outputs() - 1] == parent.outputs() - 1,
                    "weighted mutation: needs the errors of all outputs, so the case rate must be 1");
            if (std::exchange(rates_[i].first, parent.stamp()) == parent.stamp()) continue;
            fitness_.resize(parent.outputs());
            for (std::size_t task = 0; task < fitness_.size(); ++task)
                fitness_[task] = 1 - parents.errors.row(i)[task] / space.worst_errors.at(task);
            find_rates(parent, fitness_, rates_[i].second);
        }
    }

private:
    /// What a node does for the tasks.
    struct service {
        double tasks = 0, shortfall = 0;
        std::uint64_t mask = 0; ///< of the tasks that are being added
    };

    /// Adds 64 tasks, from `first` on.
    static void add_tasks(circuit const& parent, std::span<double const> fitness, std::size_t first,
                          std::span<service> serves) {
        for (auto i = first; i < std::min(first + 64, parent.outputs()); ++i)
            serves[parent.first_output() + i].mask = std::uint64_t{1} << (i - first);
        for (auto const at : parent.active() | std::views::reverse) {
            auto mask = std::exchange(serves[at].mask, 0);
            for (std::size_t i = 0; i < parent[at].does().arity; ++i) serves[parent[at][i]].mask |= mask;
            for (; mask != 0; mask &= mask - 1) {
                serves[at].tasks += 1;
                serves[at].shortfall += 1 - fitness[first + static_cast<std::size_t>(std::countr_zero(mask))];
            }
        }
    }

    double share(double fitness, bool is_output) const {
        if (is_output && !how_.protects_outputs) return fitness;
        return how_.curve == weighting::linear ? 1 - fitness : std::exp(-how_.steepness * fitness);
    }

    weights how_;
    std::vector<double> fitness_;
    std::vector<std::pair<std::uint64_t, std::vector<double>>> rates_; ///< of each parent, with its stamp
};

} // namespace graft::cgp
