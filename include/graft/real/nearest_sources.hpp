#pragma once

#include <graft/core/pareto.hpp>
#include <graft/real/box.hpp>
#include <graft/transfer/archive.hpp>
#include <graft/transfer/mappings.hpp>

namespace graft::real {
namespace detail {

/// Of the variables that all points have.
inline point mean_of(std::span<point const* const> points) {
    auto mean = *points[0];
    for (std::size_t k = 1; k < points.size(); ++k) {
        mean.resize(std::min(mean.size(), points[k]->size()));
        for (std::size_t i = 0; i < mean.size(); ++i)
            mean[i] += ((*points[k])[i] - mean[i]) / static_cast<double>(k + 1);
    }
    return mean;
}

/// The mean of the best quarter.
inline point focus_of(population<point> const& members) {
    std::vector<point const*> leaders;
    std::ranges::transform(members.errors.leaders(members.size() / 4 + 1), std::back_inserter(leaders),
                           [&](std::size_t row) { return &members.genomes[row]; });
    return mean_of(leaders);
}

} // namespace detail

/// The default transfer for real vectors. A task tries the sources that lie nearest to its own best members,
/// each once, and then the mean of those that succeed. The more succeed, the more it tries.
class nearest_sources {
public:
    /// `most` is the largest share of a generation that is spent on sources.
    explicit nearest_sources(double most = 0.3) : most_(most) {
        require(most >= 0 && most <= 1, "transfer rate: must be between 0 and 1");
    }

    transfer::archive pieces; ///< what earlier tasks have left; change it only between tasks
    static constexpr std::uint64_t harvest_interval = 1;

    void seed(seeding<box>& job) {
        now_ = {.stored = pieces.size(), .pace = 0.1 * static_cast<double>(job.genomes.size())};
        for (std::size_t i = 0; i < pieces.size() && most_ > 0; ++i)
            if (auto x = transfer::if_readable{}(pieces[i], job.space)) admit({i, *std::move(x)}, job.space);
    }

    void offer(offering<box>& slot) const {
        if (auto const trial = now_.trials.find(slot.now.slot); trial != now_.trials.end())
            std::ranges::copy(trial->second.x, slot.make_child(trial->second.ticket).begin());
    }

    void credit(outcome const& report) {
        bool const succeeded = better(report.total, now_.bar);
        now_.pace = succeeded ? std::max(now_.pace, 1.0) + 1 : now_.pace * 0.85;
        if (!succeeded) return;
        auto trial = now_.trials.at(report.slot);
        trial.total = report.total;
        now_.proven.push_back(std::move(trial));
        now_.has_news = true;
    }

    void harvest(harvesting<box> const& job) {
        if (job.own && job.ended)
            keep(job);
        else if (job.own)
            plan(job.space, job.survivors);
        else if (most_ > 0)
            note_beside(job);
    }

    static bool compares_parents() { return false; }
    transfer::piece const& piece_of(std::size_t ticket) const {
        return ticket < now_.stored ? pieces[ticket] : now_.beside.at(ticket - now_.stored);
    }
    auto state() { return std::tie(pieces, now_); }

private:
    struct source {
        std::size_t ticket = 0;
        point x{};        ///< it may lack the last variables
        double total = 0; ///< once it has succeeded

        auto state() { return std::tie(ticket, x, total); }
    };

    struct present_task {
        std::size_t stored = 0;                ///< the archive's size when it began
        double pace = 0;                       ///< trials for each generation
        double due = 0;                        ///< those that have been saved up
        double bar = 0;                        ///< the total that a trial must beat
        std::vector<transfer::piece> beside{}; ///< the tasks beside it, as pieces without text
        std::vector<source> arrived{};         ///< from those tasks, still in their boxes
        std::vector<source> untried{}, proven{};
        std::map<std::size_t, source> trials{}; ///< by slot
        bool has_news = false;                  ///< since the last blend

        auto state() {
            return std::tie(stored, pace, due, bar, beside, arrived, untried, proven, trials, has_news);
        }
    };

    void admit(source next, box const& space) {
        auto const& about = piece_of(next.ticket);
        space.adapt(next.x, about.signature);
        if (about.at == 0 && !next.x.empty() &&
            std::ranges::all_of(next.x, [](double v) { return std::isfinite(v); }))
            now_.untried.push_back(std::move(next));
    }

    /// The best point, and of several objectives also ten from along the last front.
    void keep(harvesting<box> const& job) {
        auto const add = [&](point const& x) {
            pieces.add({box::print(x), std::string(job.task), job.space.signature()});
        };
        add(job.best);
        if (job.survivors.errors.cases().size() > 1)
            for (auto const front = non_dominated(job.survivors.errors);
                 std::size_t const k : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
                if (!front.empty()) add(job.survivors.genomes[front[k * (front.size() - 1) / 9]]);
        pieces.prune(pieces.capacity);
    }

    /// Its best point and its focus take the places of its last ones.
    void note_beside(harvesting<box> const& job) {
        auto const known = std::ranges::find(now_.beside, job.task, &transfer::piece::source);
        auto const ticket = now_.stored + static_cast<std::size_t>(known - now_.beside.begin());
        if (known == now_.beside.end())
            now_.beside.push_back({"", std::string(job.task), job.space.signature()});
        for (auto* const list : {&now_.arrived, &now_.untried})
            std::erase_if(*list, [&](source const& old) { return old.ticket == ticket; });
        now_.arrived.insert(now_.arrived.end(),
                            {{ticket, job.best}, {ticket, detail::focus_of(job.survivors)}});
    }

    /// Trials take the slots of the worst members, which is where one-to-one survival puts them.
    void plan(box const& space, population<point> const& members) {
        for (auto& next : std::exchange(now_.arrived, {})) admit(std::move(next), space);
        now_.trials.clear();
        auto const size = static_cast<double>(members.size());
        now_.pace = std::min(std::max(now_.pace, 0.01 * size), most_ * size);
        now_.due = std::min(now_.due + now_.pace, std::max(most_ * size, 1.0));
        auto const count = std::min(static_cast<std::size_t>(now_.due), now_.untried.size());
        if (count == 0 && !now_.has_news) return;

        auto ranking = members.errors.leaders(members.size());
        now_.bar = members.errors.total(ranking[members.size() / 4]);
        auto const schedule = [&](source trial) {
            if (ranking.empty()) return;
            now_.trials.emplace(ranking.back(), std::move(trial));
            ranking.pop_back();
        };
        now_.due -= static_cast<double>(count);
        take_nearest(space, detail::focus_of(members), count, schedule);
        if (std::exchange(now_.has_news, false)) blend(schedule);
    }

    void take_nearest(box const& space, point const& focus, std::size_t count, auto const& use) {
        point scales(space.size());
        for (std::size_t i = 0; i < scales.size(); ++i)
            scales[i] = space.width(i) > 0 ? 1 / space.width(i) : 0;
        std::vector<std::pair<double, std::size_t>> distances;
        distances.reserve(now_.untried.size());
        for (auto const& next : now_.untried) {
            double sum = 0;
            for (std::size_t i = 0; i < next.x.size(); ++i)
                sum += std::pow((next.x[i] - focus[i]) * scales[i], 2);
            distances.emplace_back(sum / static_cast<double>(next.x.size()), distances.size());
        }
        std::ranges::partial_sort(distances, distances.begin() + static_cast<std::ptrdiff_t>(count));
        for (auto const& nearest : std::span(distances).first(count))
            use(std::exchange(now_.untried[nearest.second], {}));
        std::erase_if(now_.untried, [](source const& next) { return next.x.empty(); });
    }

    /// Like sources err in different directions, so their mean is better than any. How many are alike is not
    /// known, so three means are tried, each of twice as many as the one before. One that succeeds is a
    /// source too.
    void blend(auto const& use) {
        auto& proven = now_.proven;
        std::ranges::sort(proven, {},
                          [](source const& one) { return std::tie(one.total, one.ticket, one.x); });
        proven.resize(std::min<std::size_t>(proven.size(), 32));
        std::vector<point const*> best;
        for (auto const& one : proven) {
            best.push_back(&one.x);
            if (best.size() >= 2 && std::has_single_bit(best.size()) && 8 * best.size() > proven.size())
                use({proven[0].ticket, detail::mean_of(best)});
        }
    }

    double most_;
    present_task now_;
};

} // namespace graft::real
