#pragma once

#include <graft/core/solver.hpp>
#include <graft/real/bounds_repair.hpp>
#include <graft/real/fold.hpp>
#include <graft/real/search_distribution.hpp>
#include <graft/survive/survival.hpp>

namespace graft::real {

struct evolution_strategy {
    double step = 0.3;      ///< the first standard deviation, in widths of the box
    std::size_t growth = 2; ///< of the population at each restart, as in IPOP-CMA-ES
    /// A large population finds a good basin, and a small one descends it with fewer evaluations. So below
    /// this standard deviation the population shrinks, with its square root. 0 keeps it.
    double fine = 0.004;
    /// By default samples are folded smoothly into the box, which finds an optimum on a bound much sooner.
    std::optional<bounds_repair> bounds{};
};

/// CMA-ES with active updates and restarts. It starts from the better half of the first, uniform population.
/// A donor from transfer joins the generation as it is.
class cmaes {
public:
    static constexpr bool takes_donors = true;

    explicit cmaes(evolution_strategy const& how = {}) : how_(how) {
        require(how.step > 0 && how.step <= 1, "step: must be above 0 and at most 1");
        require(how.growth >= 1 && how.growth <= 10, "growth: must be between 1 and 10");
        require(how.fine >= 0, "fine: must not be negative");
    }

    search_distribution const& distribution() const { return now_; }

    std::size_t brood_size(std::size_t usual) const {
        auto const full = static_cast<double>(usual);
        auto const least = 1.5 * (4 + 3 * std::log(static_cast<double>(now_.mean.size())));
        auto const shrunk = how_.fine > 0 ? full * std::sqrt(now_.deviation() / how_.fine) : full;
        return multiple_ * static_cast<std::size_t>(std::min(std::max(least, shrunk), full));
    }

    void prepare(population<point> const& parents, box const& /*space*/, std::size_t children) {
        require(children >= 4, "children: CMA-ES needs at least 4");
        best_ = parents.errors.best();
        samples_.resize(children);
        lengths_.assign(children, unknown);
    }

    std::size_t parent(std::size_t /*slot*/, rng& /*random*/) const { return best_; }

    void propose(breeding<box>& context, point& child) const {
        if (context.donor) {
            child = *context.donor;
            return;
        }
        lengths_[context.slot] = now_.sample(context.space, context.random, child);
        samples_[context.slot] = child;
        if (how_.bounds)
            repair(*how_.bounds, child, now_.mean, context.space, context.random);
        else
            detail::fold(child, context.space);
    }

    void review(reviewing<box> const& generation) {
        auto const& [space, parents, children, random] = generation;
        auto const ranking = children.errors.leaders(children.size());
        auto const lead = children.errors.total(ranking[0]);
        bool const is_record = better(lead, record_);
        if (is_record) record_ = lead;
        if (parents.size() == 0) return begin(space, children, ranking);

        auto const imports_ahead = is_record ? count_far_ahead(children.errors, ranking) : 0;
        note_what_was_not_sampled(space, children.genomes);
        if (imports_ahead > 0)
            jump(space, std::span(ranking).first(imports_ahead));
        else if (!now_.learn(space, samples_, ranking, lengths_) || stalls(space, lead))
            restart(space, lead, random);
        return_from_mirror_images(space);
    }

    /// For `transfer::learned_parameters`: the search starts with the covariance that the earlier one had.
    void adopt(cmaes const& earlier, seeding<box>& /*job*/) {
        settled_ = earlier.settled_.mean.empty() ? earlier.now_ : earlier.settled_;
    }

    auto state() { return std::tie(now_, settled_, settled_at_, multiple_, leads_, record_); }

private:
    static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

    void begin(box const& space, population<point> const& first, std::span<std::size_t const> ranking) {
        require(space.size() <= 5000, "variables: CMA-ES takes at most 5000");
        require(first.size() >= 4, "population: CMA-ES needs at least 4");
        detail::cmaes_rates const rates(space.size(), first.size());
        point mean(space.size());
        for (std::size_t k = 0; k < rates.parents; ++k)
            for (std::size_t i = 0; i < mean.size(); ++i)
                mean[i] += rates.weights[k] * first.genomes[ranking[k]][i];
        double squares = 0;
        for (std::size_t k = 0; k < rates.parents; ++k)
            for (std::size_t i = 0; i < mean.size(); ++i)
                if (space.width(i) > 0)
                    squares += rates.weights[k] *
                               std::pow((first.genomes[ranking[k]][i] - mean[i]) / space.width(i), 2);
        auto const spread = std::sqrt(squares / static_cast<double>(mean.size()));
        bool const was_seeded =
            spread < 0.01 && rates.parents * mean.size() >= 20; // uniform points are hardly ever so close
        now_ = search_distribution(std::move(mean),
                                   was_seeded ? std::min(std::max(spread, 0.001), how_.step) : how_.step);
        if (!settled_.mean.empty()) now_.adopt_shape(std::exchange(settled_, {}));
    }

    void note_what_was_not_sampled(box const& space, std::span<point const> children) {
        for (std::size_t slot = 0; slot < children.size(); ++slot) {
            if (how_.bounds && samples_[slot] != children[slot]) lengths_[slot] = unknown;
            if (!std::isnan(lengths_[slot])) continue;
            samples_[slot] = children[slot];
            if (!how_.bounds) detail::unfold(samples_[slot], space);
        }
    }

    /// Folding makes them equivalent, but imports and later tasks know only the box itself.
    void return_from_mirror_images(box const& space) {
        for (std::size_t i = 0; i < space.size(); ++i) {
            auto const margin = detail::fold_margin * space.width(i);
            auto const apex = std::clamp(now_.mean[i], space.lower()[i] - margin, space.upper()[i] + margin);
            if (apex != now_.mean[i]) now_.mirror(i, apex);
        }
    }

    /// How many imports beat all samples, if the first does so by more than the best sample beats the median.
    std::size_t count_far_ahead(scores const& errors, std::span<std::size_t const> ranking) const {
        auto const is_sampled = [&](std::size_t slot) { return !std::isnan(lengths_[slot]); };
        auto const ahead =
            static_cast<std::size_t>(std::ranges::find_if(ranking, is_sampled) - ranking.begin());
        if (ahead == 0 || ahead + 3 > ranking.size()) return 0;
        auto const best_sample = errors.total(ranking[ahead]);
        auto const median = errors.total(ranking[std::midpoint(ahead, ranking.size())]);
        return best_sample - errors.total(ranking[0]) > median - best_sample ? ahead : 0;
    }

    /// Goes on from the best import, with steps as short as the way to the second, within limits.
    void jump(box const& space, std::span<std::size_t const> imports) {
        auto const& best = samples_[imports[0]];
        auto const share =
            imports.size() > 1 ? now_.deviations_between(space, best, samples_[imports[1]]) : 1;
        now_.jump_to(best, now_.step * std::clamp(share, 0.1, 0.5));
        leads_.clear();
    }

    /// Whether the steps no longer move the mean, or the best errors of many generations are all but equal.
    bool stalls(box const& space, double lead) {
        if (!now_.moves(space)) return true;
        leads_.push_back(lead);
        if (leads_.size() <= 10 + 30 * space.size() / samples_.size()) return false;
        leads_.erase(leads_.begin());
        auto const [low, high] = std::ranges::minmax(leads_, better);
        return !(high - low > 1e-13 * std::abs(low));
    }

    void restart(box const& space, double lead, rng& random) {
        if (better(lead, settled_at_)) std::tie(settled_, settled_at_) = std::tie(now_, lead);
        now_ = search_distribution(space.create(random), how_.step);
        multiple_ = std::min<std::size_t>(multiple_ * how_.growth, 64);
        leads_.clear();
    }

    evolution_strategy how_;
    search_distribution now_;
    search_distribution settled_; ///< as the best start so far ended; at first, what was adopted
    double settled_at_ = unknown;
    std::size_t multiple_ = 1;
    point leads_; ///< the best totals of the latest generations
    double record_ = unknown;
    std::size_t best_ = 0;
    mutable std::vector<point> samples_; ///< by slot, before they were brought into the box
    mutable point lengths_;              ///< as `search_distribution::learn` takes them
};

template <class Transfer = transfer::none>
auto make_cmaes(settings given, Transfer transfer = {}, evolution_strategy const& how = {}) {
    given.population = given.population.value_or(20);
    require(*given.population >= 4, "population: CMA-ES needs at least 4");
    return solver(given, cmaes(how), survive::generational{}, std::move(transfer));
}

} // namespace graft::real
