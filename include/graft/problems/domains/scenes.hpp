#pragma once

#include <graft/hyper/domain.hpp>

namespace graft::problems {

struct actor {
    std::vector<int> scenes; ///< counted from 0
    double wage = 1;         ///< a day
};

/// Movie scene scheduling. A solution is the order of shooting, and costs the total pay: an actor is paid
/// from their first scene to their last.
///
/// A step shoots any scene next. Features are the scene's `duration` over the mean, the schedule's
/// `progress`, and shares of all wages: of its `cast`, of those `joining` and `leaving` with it, of those
/// `waiting` during it, and `nearing`, in which each of its actors is divided by the scenes that they have
/// left.
class scenes {
public:
    static constexpr std::array features{"duration", "progress", "cast",   "joining",
                                         "leaving",  "waiting",  "nearing"};
    static constexpr std::array<hyper::rule, 5> rules{
        {{"least-change", "(sub nearing (add joining waiting))"},
         {"least-waiting", "(sub 0 (mul waiting duration))"},
         {"fewest-joining", "(sub 0 joining)"},
         {"most-leaving", "(sub leaving joining)"},
         {"dearest-cast", "cast"}}};

    scenes(std::vector<double> durations, std::vector<actor> actors)
        : durations_(std::move(durations)), actors_(std::move(actors)), casts_(durations_.size()),
          troupes_((actors_.size() + 63) / 64) {
        require(!durations_.empty() && durations_.size() <= 2000 && actors_.size() <= 2000,
                "there must be from 1 to 2000 scenes, and at most 2000 actors");
        auto const is_amount = [](double amount) { return amount >= 0 && amount <= 1e12; };
        require(std::ranges::all_of(durations_, is_amount) &&
                    std::ranges::all_of(actors_, is_amount, &actor::wage),
                "durations and wages must be from 0 to 1e12");
        for (auto& group : troupes_) group.casts.resize(durations_.size());
        for (std::size_t i = 0; i < actors_.size(); ++i) enrol(i);
        mean_duration_ =
            std::reduce(durations_.begin(), durations_.end()) / static_cast<double>(durations_.size());
    }

    /// The pay without any waiting.
    double bound() const { return own_pay_; }
    std::uint64_t fingerprint() const {
        auto sum = hyper::hash_of(durations_);
        for (auto const& [own, wage] : actors_) sum = subkey(sum, hyper::hash_of(own, wage));
        return sum;
    }

    hyper::score score_of(hyper::solution const& order) const {
        hyper::require_permutation(order, durations_.size());
        std::vector<double> start(order.size());
        for (double day = 0; auto const scene : order)
            start[scene] = std::exchange(day, day + durations_[scene]);
        double pay = 0;
        for (auto const& [own, wage] : actors_) {
            auto first = HUGE_VAL, last = -HUGE_VAL;
            for (auto const scene : own) {
                first = std::min(first, start[scene]);
                last = std::max(last, start[scene] + durations_[scene]);
            }
            pay += own.empty() ? 0 : wage * (last - first);
        }
        return {pay};
    }

    struct part : hyper::solution {
        std::vector<int> left;         ///< scenes
        std::vector<std::size_t> shot; ///< by actor
        double present = 0;            ///< the wages of those on location
    };

    part begin_building() const {
        part empty{{}, std::vector<int>(durations_.size()), std::vector<std::size_t>(actors_.size())};
        std::iota(empty.left.begin(), empty.left.end(), 0);
        return empty;
    }

    void list(part const& so_far, hyper::choices& next) const {
        for (auto const scene : so_far.left) next.add(scene);
        auto const share = [&](auto weight) {
            return [&, weight](int scene) {
                double sum = 0;
                for (auto const i : casts_[scene])
                    sum +=
                        actors_[i].wage * weight(so_far.shot[i], actors_[i].scenes.size() - so_far.shot[i]);
                return sum / wages_;
            };
        };
        auto const busy = share([](auto shot, auto) { return shot > 0; });
        next.describe(
            [&](int scene) { return durations_[scene] / mean_duration_; },
            [&](int) { return static_cast<double>(so_far.size()) / static_cast<double>(durations_.size()); },
            share([](auto, auto) { return 1; }), share([](auto shot, auto) { return shot == 0; }),
            share([](auto, auto left) { return left == 1; }),
            [&](int scene) { return so_far.present / wages_ - busy(scene); },
            share([](auto, auto left) { return 1 / static_cast<double>(left); }));
    }

    void take(part& so_far, int scene) const {
        so_far.push_back(scene);
        std::erase(so_far.left, scene);
        for (auto const i : casts_[scene]) {
            if (so_far.shot[i]++ == 0) so_far.present += actors_[i].wage;
            if (so_far.shot[i] == actors_[i].scenes.size()) so_far.present -= actors_[i].wage;
        }
    }

    /// For a troupe, at a place of the order: who plays before it, who from it on, and the pay before it.
    struct moment {
        std::uint64_t earlier = 0, later = 0;
        double pay = 0;
    };
    struct schedule : hyper::solution {
        std::vector<std::vector<moment>> moments; ///< by troupe
        std::vector<moment> draft{};
        std::vector<int> window{};
    };

    schedule begin_moving(hyper::solution const& order) const {
        schedule now{order, std::vector(troupes_.size(), std::vector<moment>(order.size() + 1))};
        now.draft.resize(order.size() + 1);
        for (std::size_t i = 0; i < troupes_.size(); ++i)
            troupes_[i].shoot(order, durations_, now.moments[i]);
        return now;
    }

    void swap(schedule& now, hyper::attempt& move) const {
        rearrange(now, move, [](auto& window) { std::swap(window.front(), window.back()); });
    }
    void reverse(schedule& now, hyper::attempt& move) const { rearrange(now, move, std::ranges::reverse); }
    void shift(schedule& now, hyper::attempt& move) const {
        rearrange(now, move, [&](auto& window) {
            std::ranges::rotate(window, move.random.chance(0.5) ? window.begin() + 1 : window.end() - 1);
        });
    }
    void exchange(schedule& now, hyper::attempt& move) const {
        rearrange(now, move, [&](auto& window) {
            std::ranges::rotate(window, window.begin() + move.random.between(1, std::ssize(window) - 1));
        });
    }

    static constexpr std::array moves{
        hyper::move{"swap", &scenes::swap}, hyper::move{"reverse", &scenes::reverse},
        hyper::move{"shift", &scenes::shift}, hyper::move{"exchange", &scenes::exchange}};

private:
    /// Up to 64 actors, a bit for each.
    struct troupe {
        std::vector<std::uint64_t> casts;           ///< by scene
        std::vector<std::array<double, 256>> wages; ///< by each byte of a set of actors

        /// Fills in the moments around the scenes, from `earlier` and `pay` of the first and `later` of the
        /// last.
        void shoot(std::span<int const> order, std::span<double const> durations,
                   std::span<moment> moments) const {
            for (auto i = order.size(); i-- > 0;) moments[i].later = moments[i + 1].later | casts[order[i]];
            for (std::size_t i = 0; i < order.size(); ++i) {
                moments[i + 1].earlier = moments[i].earlier | casts[order[i]];
                double daily = 0;
                for (auto present = moments[i + 1].earlier & moments[i].later; auto const& table : wages)
                    daily += table[std::exchange(present, present >> 8U) & 255U];
                moments[i + 1].pay = moments[i].pay + daily * durations[order[i]];
            }
        }
    };

    void enrol(std::size_t index) {
        auto const& [own, wage] = actors_[index];
        auto& group = troupes_[index / 64];
        auto const bit = std::uint64_t{1} << index % 64;
        for (auto const scene : own) {
            require(static_cast<std::size_t>(scene) < casts_.size() && (group.casts[scene] & bit) == 0,
                    "an actor's scenes must exist, and differ");
            group.casts[scene] |= bit;
            casts_[scene].push_back(index);
            own_pay_ += wage * durations_[scene];
        }
        group.wages.resize(index % 64 / 8 + 1);
        for (std::size_t set = 0; set < 256; ++set)
            group.wages.back()[set] += (set >> index % 8 & 1U) != 0 ? wage : 0;
        wages_ += wage;
    }

    /// Only the pay within the window changes.
    void rearrange(schedule& now, hyper::attempt& move, auto const& change) const {
        auto const [first, last] =
            std::minmax({move.random.below(now.size()), move.random.below(now.size())});
        if (first == last) return;
        auto const place = std::span(now).subspan(first, last - first + 1);
        now.window.assign(place.begin(), place.end());
        change(now.window);
        double more = 0;
        for (std::size_t i = 0; i < troupes_.size(); ++i) {
            now.draft[0] = now.moments[i][first];
            now.draft[place.size()] = now.moments[i][last + 1];
            troupes_[i].shoot(now.window, durations_, now.draft);
            more += now.draft[place.size()].pay - now.moments[i][last + 1].pay;
        }
        if (!move.accepts(more)) return;
        std::ranges::copy(now.window, place.begin());
        for (std::size_t i = 0; i < troupes_.size(); ++i)
            troupes_[i].shoot(std::span(now).subspan(first), durations_,
                              std::span(now.moments[i]).subspan(first));
    }

    std::vector<double> durations_;
    std::vector<actor> actors_;
    std::vector<std::vector<std::size_t>> casts_;
    std::vector<troupe> troupes_;
    double wages_ = 0, own_pay_ = 0, mean_duration_ = 1;
};

/// Scenes of 1 to 4 days. An actor earns from 1 to 20, and plays in each scene with a chance of their own,
/// from 3% to 30%.
inline scenes random_scenes(std::size_t count, std::size_t actors, rng& random) {
    std::vector<double> durations(count);
    for (auto& duration : durations) duration = static_cast<double>(random.between(1, 4));
    std::vector<actor> cast(actors);
    for (auto& [own, wage] : cast) {
        wage = static_cast<double>(random.between(1, 20));
        auto const chance = std::lerp(0.03, 0.3, random.unit());
        for (int scene = 0; scene < std::ssize(durations); ++scene)
            if (random.chance(chance)) own.push_back(scene);
    }
    return {std::move(durations), std::move(cast)};
}

} // namespace graft::problems
