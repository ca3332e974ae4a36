#pragma once

#include <graft/problems/domains/conflicts.hpp>

namespace graft::problems {

/// A timetable at work: the solution, its clashes, and its kind's account of the soft costs.
template <class Ledger>
struct timetable : hyper::solution {
    occupancy periods;
    Ledger ledger;
    period_trade trade{};
};

/// What all kinds of timetabling share, under the same names, so that what is learned on one fits the others.
///
/// A step picks an event, which goes to the cheapest of its periods with the fewest violations. Features are
/// its `degree`, its weighted degree `weight` and its `size`, each over the largest; the share of the periods
/// that are `free` for it; and `rivals-done` and `weight-done`, the parts of those degrees that are placed.
///
/// `Kind` keeps the soft costs and the solution's entries. It has `begin_ledger()`; `period_in(entry)`;
/// `cost_in(table, event, period)`, infinite if there is no room; `entry_for(table, event, period)`;
/// `enter(table, event, entry)`; and `trades(table, attempt, violations)`, which asks about the table's trade
/// and makes it.
template <class Kind, class Ledger>
class timetabling {
public:
    static constexpr std::array features{"degree", "weight", "size", "free", "rivals-done", "weight-done"};
    static constexpr std::array<hyper::rule, 6> rules{
        {{"saturation", "(sub (mul 0.0005 degree) free)"},
         {"largest-degree", "degree"},
         {"largest-weighted-degree", "weight"},
         {"largest-enrolment", "size"},
         {"largest-colour-degree", "(add rivals-done (mul 0.00005 degree))"},
         {"weighted-saturation", "(div (add weight 0.01) (add free 0.001))"}}};

    using table = timetable<Ledger>;

    struct part : table {
        std::vector<int> left, free, rivals_done, weight_done;
    };

    conflict_graph const& graph() const { return graph_; }

    part begin_building() const {
        std::vector<int> const zeros(graph_.events());
        part start{empty(), zeros, zeros, zeros, zeros};
        std::iota(start.left.begin(), start.left.end(), 0);
        for (auto const event : start.left)
            for (int period = 0; period < graph_.periods(); ++period)
                start.free[event] += start.periods.clashes(event, period) == 0 ? 1 : 0;
        return start;
    }

    void list(part const& so_far, hyper::choices& next) const {
        for (auto const event : so_far.left) next.add(event);
        auto const scaled = [](std::vector<int> const& values, int most) {
            return [&values, unit = 1 / static_cast<float>(most)](int event) {
                return static_cast<float>(values[event]) * unit;
            };
        };
        next.describe(scaled(degrees_, most_degree_), scaled(weights_, most_weight_),
                      scaled(graph_.sizes, most_size_), scaled(so_far.free, graph_.periods()),
                      scaled(so_far.rivals_done, most_degree_), scaled(so_far.weight_done, most_weight_));
    }

    void take(part& so_far, int event) const {
        std::tuple best(INT32_MAX, HUGE_VAL, 0);
        for (int period = 0; period < graph_.periods(); ++period)
            if (auto const clashes = so_far.periods.clashes(event, period); clashes <= std::get<0>(best))
                if (auto const cost = kind().cost_in(so_far, event, period); cost < HUGE_VAL)
                    best = std::min(best, {clashes, cost, period});
        auto const period = std::get<2>(best);
        kind().enter(so_far, event, kind().entry_for(so_far, event, period));
        so_far.periods.put(event, period,
                           [&](int rival, int clashes) { so_far.free[rival] -= clashes == 1 ? 1 : 0; });
        for (auto const& [rival, weight] : graph_.edges_of(event)) {
            ++so_far.rivals_done[rival];
            so_far.weight_done[rival] += weight;
        }
        so_far.left.erase(std::ranges::lower_bound(so_far.left, event));
    }

    table begin_moving(hyper::solution const& entries) const {
        auto now = empty();
        for (int event = 0; event < graph_.events(); ++event) {
            kind().enter(now, event, entries[event]);
            now.periods.put(event, kind().period_in(entries[event]));
        }
        return now;
    }

    void move_one(table& now, hyper::attempt& move) const {
        auto const event = any_event(move);
        if (begin_trade(now, event, any_period(move))) settle(now, move, false);
    }

    void swap_any(table& now, hyper::attempt& move) const {
        auto const event = any_event(move);
        swap(now, move, event, any_event(move));
    }

    void swap_rivals(table& now, hyper::attempt& move) const {
        auto const event = any_event(move);
        if (auto const edges = graph_.edges_of(event); !edges.empty())
            swap(now, move, event, move.random.pick(edges).event);
    }

    void kempe(table& now, hyper::attempt& move) const {
        auto const event = any_event(move);
        if (!begin_trade(now, event, any_period(move))) return;
        now.periods.close(now.trade);
        settle(now, move, true);
    }

    void swap_periods(table& now, hyper::attempt& move) const {
        auto const event = any_event(move);
        if (!begin_trade(now, event, any_period(move))) return;
        now.trade.events.clear();
        now.periods.add_all(now.trade);
        settle(now, move, true);
    }

    /// The shared moves, and then those of the kind.
    static constexpr auto moves_and(auto... own) {
        using entry = hyper::move<Kind, table>;
        return std::array<entry, 5 + sizeof...(own)>{entry{"move", &timetabling::move_one},
                                                     entry{"swap", &timetabling::swap_any},
                                                     entry{"swap-rivals", &timetabling::swap_rivals},
                                                     entry{"kempe", &timetabling::kempe},
                                                     entry{"swap-periods", &timetabling::swap_periods},
                                                     own...};
    }

    std::uint64_t fingerprint() const {
        auto sum = hyper::hash_of(graph_.barred(), graph_.sizes, degrees_);
        for (int event = 0; event < graph_.events(); ++event)
            for (auto const& [rival, weight] : graph_.edges_of(event)) sum = subkey(sum + rival, weight);
        return sum;
    }

private:
    friend Kind;

    explicit timetabling(conflict_graph conflicts) : graph_(std::move(conflicts)) {
        for (int event = 0; event < graph_.events(); ++event) {
            degrees_.push_back(static_cast<int>(graph_.edges_of(event).size()));
            auto& sum = weights_.emplace_back();
            for (auto const& edge : graph_.edges_of(event)) sum += edge.weight;
            most_degree_ = std::max(most_degree_, degrees_.back());
            most_weight_ = std::max(most_weight_, sum);
            most_size_ = std::max(most_size_, graph_.sizes[event]);
        }
    }

    Kind const& kind() const { return static_cast<Kind const&>(*this); }
    table empty() const {
        return {hyper::solution(graph_.events(), -1), occupancy(graph_), kind().begin_ledger()};
    }
    int any_event(hyper::attempt& move) const { return static_cast<int>(move.random.below(graph_.events())); }
    int any_period(hyper::attempt& move) const {
        return static_cast<int>(move.random.below(graph_.periods()));
    }

    static bool begin_trade(table& now, int event, int period) {
        now.trade.periods = {now.periods.period_of(event), period};
        now.trade.events.clear();
        now.trade.events.push_back(event);
        return period != now.trade.periods[0];
    }

    void swap(table& now, hyper::attempt& move, int event, int other) const {
        if (!begin_trade(now, event, now.periods.period_of(other))) return;
        now.trade.events.push_back(other);
        settle(now, move, false);
    }

    /// Each event of a trade is an evaluation.
    [[gnu::always_inline]] void settle(table& now, hyper::attempt& move, bool closed) const {
        move.count(now.trade.events.size() - 1);
        if (!kind().trades(now, move, now.periods.change_by(now.trade, closed))) return;
        for (auto const event : now.trade.events)
            now.periods.put(event, now.trade.other(now.periods.period_of(event)));
    }

    conflict_graph graph_;
    std::vector<int> degrees_, weights_;
    int most_degree_ = 1, most_weight_ = 1, most_size_ = 1;
};

} // namespace graft::problems
