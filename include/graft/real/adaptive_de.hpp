#pragma once

#include <graft/real/differential_evolution.hpp>

#include <boost/random/cauchy_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

namespace graft::real {

/// How `adaptive_de` learns. The defaults are SHADE's (Tanabe and Fukunaga, 2013).
struct adaptation {
    std::size_t memory = 100;   ///< pairs of means of F and CR
    double rate = 1;            ///< how far a generation's successes move one pair
    bool weighs_by_gain = true; ///< or else counts all successes alike
    double least_greed = 0.02;  ///< the share of the population from which the leader is drawn,
    double most_greed = 0.2;    ///< itself drawn between these
    bounds_repair bounds = bounds_repair::midpoint;
};

/// Zhang and Sanderson (2009).
inline constexpr adaptation jade{
    .memory = 1, .rate = 0.1, .weighs_by_gain = false, .least_greed = 0.05, .most_greed = 0.05};

/// DE/current-to-pbest/1/bin with an archive of beaten parents, and F and CR drawn around the values that
/// have succeeded. A donor from transfer serves as the leader.
class adaptive_de {
public:
    static constexpr bool takes_donors = true;

    explicit adaptive_de(adaptation const& how = {}) : how_(how), means_(how.memory) {
        require(how.memory > 0 && how.rate >= 0 && how.rate <= 1 && how.least_greed >= 0 &&
                    how.least_greed <= how.most_greed && how.most_greed <= 1,
                "adaptation: needs a memory, a rate from 0 to 1, and greeds in order from 0 to 1");
    }

    struct controls {
        double weight = 0.5;
        double crossover = 0.5;

        auto state() { return std::tie(weight, crossover); }
    };
    std::span<controls const> means() const { return means_; }

    void prepare(population<point> const& parents) {
        require(parents.size() >= 4, "population: differential evolution needs at least 4");
        leaders_ = parents.errors.leaders(share_of(parents.size(), how_.most_greed));
        used_.assign(parents.size(), std::nullopt);
    }

    static std::size_t parent(std::size_t slot, rng& /*random*/) { return slot; }

    void propose(breeding<box>& context, point& child) const {
        auto const& points = context.parents.genomes;
        auto const& target = points[context.parent];
        auto& random = context.random;
        auto const [weight, crossover] =
            used_[context.slot].emplace(drawn_around(random.pick(means_), random));
        auto const greed = how_.least_greed + (how_.most_greed - how_.least_greed) * random.unit();
        auto const among = std::min(share_of(points.size(), greed), leaders_.size());
        auto const& leader = context.donor ? *context.donor : points[leaders_[random.below(among)]];
        auto const plus = detail::another(context.parent, points.size(), random);
        auto minus = plus;
        while (minus == plus || minus == context.parent) minus = random.below(points.size() + beaten_.size());
        auto const& subtracted = context.donor           ? points[plus]
                                 : minus < points.size() ? points[minus]
                                                         : beaten_[minus - points.size()];
        detail::take({target.data(), points[plus].data(), subtracted.data(), target.data(), weight, crossover,
                      leader.data()},
                     target.size(), random, child);
        repair(how_.bounds, child, target, context.space, random);
    }

    void review(reviewing<box> const& generation) {
        auto const& [space, parents, children, random] = generation;
        double all = 0;
        double crossovers = 0;
        double weights = 0;
        double squared_weights = 0;
        for (std::size_t i = 0; i < std::min(parents.size(), children.size()); ++i) {
            if (!better(children.errors.total(i), parents.errors.total(i))) continue;
            (beaten_.size() < parents.size() ? beaten_.emplace_back()
                                             : beaten_[random.below(beaten_.size())]) = parents.genomes[i];
            auto const gain = how_.weighs_by_gain ? parents.errors.total(i) - children.errors.total(i) : 1;
            auto const& used = used_[i];
            if (!used || !std::isfinite(gain)) continue;
            all += gain;
            crossovers += gain * used->crossover;
            weights += gain * used->weight;
            squared_weights += gain * used->weight * used->weight;
        }
        if (!std::isnormal(weights) || !std::isnormal(all)) return;
        auto& mean = means_[next_++ % means_.size()];
        mean = {std::lerp(mean.weight, squared_weights / weights, how_.rate),
                std::lerp(mean.crossover, crossovers / all, how_.rate)};
    }

    /// For `transfer::learned_parameters`: the means of F and CR carry over.
    void adopt(adaptive_de const& earlier, seeding<box>& /*task*/) { means_ = earlier.means_; }

    auto state() { return std::tie(means_, next_, beaten_); }

private:
    static std::size_t share_of(std::size_t members, double share) {
        return std::max<std::size_t>(
            static_cast<std::size_t>(std::rint(share * static_cast<double>(members))), 2);
    }

    static controls drawn_around(controls mean, rng& random) {
        double weight = 0;
        while (weight <= 0) weight = boost::random::cauchy_distribution<>(mean.weight, 0.1)(random);
        return {std::min(weight, 1.0),
                std::clamp(boost::random::normal_distribution<>(mean.crossover, 0.1)(random), 0.0, 1.0)};
    }

    adaptation how_;
    std::vector<controls> means_;
    std::size_t next_ = 0;
    std::vector<point> beaten_;
    std::vector<std::size_t> leaders_;
    mutable std::vector<std::optional<controls>> used_; ///< by slot; none for a child that transfer made
};

template <class Transfer = transfer::none>
auto make_shade(settings const& given, Transfer transfer = {}, adaptation const& how = {}) {
    return solver(detail::one_child_each(given), adaptive_de(how), survive::one_to_one{},
                  std::move(transfer));
}

template <class Transfer = transfer::none>
auto make_jade(settings const& given, Transfer transfer = {}) {
    return make_shade(given, std::move(transfer), jade);
}

} // namespace graft::real
