#pragma once

#include <graft/tour/edge_counts.hpp>
#include <graft/tour/local_search.hpp>
#include <graft/tour/offspring.hpp>
#include <graft/tour/space.hpp>

namespace graft::tour {

struct method {
    std::size_t offspring = 30; ///< tried for each pair of parents
    std::size_t patience = 25;  ///< generations without a shorter route that end a stage, at least
    /// Whether a population that has converged gives way to a new one. By default it does if there is a
    /// budget.
    std::optional<bool> restarts{};
};

/// Nagata and Kobayashi's GA. After local search, each route is crossed with another by edge assembly, and
/// gives way to the child that gains most length for the diversity that it costs. Children take one
/// alternating cycle from the mate, and several once that stalls.
class edge_assembly {
public:
    static constexpr bool searches = true, takes_donors = true;

    explicit edge_assembly(method const& how = {}) : how_(how) {
        require(how.offspring > 0, "offspring: must be at least 1");
    }

    void prepare(population<route> const& parents, route_space const& space) {
        if (is_crossing()) return counts_.update(parents.genomes, space.map().symmetric());
        // On a large instance a few routes descend in each generation, so that budgets and Ctrl-C are heeded.
        batch_ = std::max(8, 400'000 / space.map().size());
    }

    std::size_t parent(std::size_t slot, rng& /*random*/) const { return slot % size_; }
    std::size_t brood_size(std::size_t /*children*/) const { return size_; }

    /// A donor is the mate, or during local search the start.
    void propose(breeding<route_space>& context, route& child) const {
        if (is_crossing()) return cross(context, child);
        child = context.parents.genomes[context.parent];
        if (context.slot < descended_ || context.slot >= descended_ + batch_) return;
        if (stage_ == stage::converged) child = context.space.create(context.random);
        if (context.donor) child = *context.donor;
        descend(context.space.map(), child, context.random, *context.search);
    }

    void learn(population<route> const& survivors) {
        size_ = survivors.size();
        descended_ += batch_;
        if (!is_crossing() && stage_ != stage::unborn && descended_ < size_) return;
        descended_ = 0;
        auto const [shortest, longest] = std::ranges::minmax(survivors.errors.totals());
        ++age_;
        stalled_ = shortest < std::exchange(shortest_, shortest) ? 0 : stalled_ + 1;
        if (is_crossing() && shortest < longest && stalled_ < std::max(how_.patience, age_ / 10)) return;
        if (stage_ == stage::converged) stage_ = stage::descent;
        if (stage_ == stage::descent) age_ = 0;
        stage_ = static_cast<stage>(static_cast<int>(stage_) + 1);
        stalled_ = 0;
    }

    bool exhausted() const { return stage_ == stage::converged && !how_.restarts.value_or(false); }

    auto state() { return std::tie(stage_, size_, descended_, age_, stalled_, shortest_); }

private:
    enum class stage : std::uint8_t { unborn, descent, one_cycle, many_cycles, converged };

    struct workshop {
        detail::alternating_cycles cycles;
        detail::offspring trial;
        detail::links donor, best;
        std::vector<std::pair<int, int>> changes;
    };

    bool is_crossing() const { return stage_ == stage::one_cycle || stage_ == stage::many_cycles; }

    void cross(breeding<route_space>& context, route& child) const {
        thread_local workshop own;
        auto& [cycles, trial, donor, best, changes] = own;
        auto const& map = context.space.map();
        auto const& lengths = context.parents.errors;
        auto& random = context.random;
        auto const first = context.parent, second = (first + 1 + random.below(size_ - 1)) % size_;
        auto const& parent = counts_.links_of(first);
        if (context.donor) detail::link(*context.donor, donor);
        auto const lead = context.donor ? HUGE_VAL : lengths.total(second) - lengths.total(first);

        child = context.parents.genomes[first];
        bool const takes_one = stage_ == stage::one_cycle;
        cycles.find(parent, context.donor ? donor : counts_.links_of(second), map.symmetric(),
                    takes_one ? how_.offspring : SIZE_MAX, random);
        if (cycles.size() == 0) return;
        trial.inherit(map, child, parent);
        double highest = 0;
        auto const count =
            std::min(takes_one ? cycles.size() : cycles.size() * cycles.size(), how_.offspring);
        for (std::size_t i = 0; i < count && context.search->spend(); ++i, trial.revert()) {
            auto const share = std::min(0.5, 3 / static_cast<double>(cycles.size()));
            trial.apply(cycles[i % cycles.size()]);
            for (std::size_t other = 0; other < cycles.size() && !takes_one; ++other)
                if (other != i % cycles.size() && random.chance(share)) trial.apply(cycles[other]);
            auto const gain = [&] { return -static_cast<double>(trial.growth()); };
            if (!trial.join_subtours(*context.search) || -gain() == lead)
                continue; // the latter is most likely the mate itself
            auto const merit =
                gain() / std::max(counts_.entropy_lost(trial.changed(), parent, trial.ends()), 1e-8);
            if (merit <= highest) continue;
            highest = merit;
            changes.clear();
            for (auto const end : trial.changed()) changes.emplace_back(end, trial.ends()[end]);
        }
        if (highest == 0) return;
        best = parent;
        for (auto const& [end, other] : changes) best[end] = other;
        for (auto entry = 2 * child[0]; auto& city : child)
            city = detail::city_of(std::exchange(entry, best[entry ^ 1]));
    }

    method how_;
    stage stage_ = stage::unborn;
    std::size_t size_ = 0, descended_ = 0, batch_ = 0, age_ = 0, stalled_ = 0;
    double shortest_ = 0;
    detail::edge_counts counts_; ///< follows from the population, and so is not saved
};

} // namespace graft::tour
