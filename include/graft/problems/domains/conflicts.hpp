#pragma once

#include <graft/hyper/domain.hpp>

#include <bit>

namespace graft::problems {

/// Which events cannot share a period, and which periods an event cannot have. Each is a violation.
class conflict_graph {
public:
    struct edge {
        int event;
        int weight; ///< what the two share, such as students
    };

    conflict_graph(std::size_t events, std::size_t periods)
        : periods_(static_cast<int>(periods)), words_((events + 63) / 64) {
        require(events >= 1 && events <= 10'000, "there must be from 1 to 10000 events");
        require(periods >= 1 && periods <= 1000, "there must be from 1 to 1000 periods");
        edges_.resize(events);
        rivals_.resize(events * words_);
        barred_.resize(events * periods);
        sizes.resize(events, 1);
    }

    std::vector<int> sizes; ///< of the events, such as their enrolments

    /// Each of the groups must have its events in different periods. An event is in a group once.
    void separate(std::span<std::vector<int> const> groups) {
        std::vector<std::vector<std::size_t>> groups_of(edges_.size());
        for (std::size_t group = 0; group < groups.size(); ++group)
            for (auto const event : groups[group]) {
                require(static_cast<std::size_t>(event) < edges_.size(), "there is no such event");
                groups_of[event].push_back(group);
            }
        std::vector<int> shared(edges_.size());
        for (int event = 0; event < events(); ++event) {
            for (auto const group : groups_of[event])
                for (auto const other : groups[group]) ++shared[other];
            for (int other = 0; other < events(); ++other) {
                if (auto const weight = std::exchange(shared[other], 0); weight > 0 && other != event) {
                    edges_[event].push_back({other, weight});
                    rivals_[event * words_ + other / 64] |= std::uint64_t{1} << other % 64;
                }
            }
        }
    }
    void bar(int event, int period) {
        require(period >= 0 && period < periods_, "there is no such period");
        barred_[event * periods_ + period] = 1;
    }

    int events() const { return static_cast<int>(edges_.size()); }
    int periods() const { return periods_; }
    std::size_t words() const { return words_; }
    std::span<edge const> edges_of(int event) const { return edges_[event]; }
    /// A bit for each event.
    std::uint64_t const* rivals_of(int event) const { return &rivals_[event * words_]; }
    bool are_rivals(int a, int b) const { return (rivals_of(a)[b / 64] >> b % 64 & 1U) != 0; }
    /// By event, then period.
    std::vector<int> const& barred() const { return barred_; }

    /// A negative period is an event that has none.
    double violations_in(std::span<int const> periods) const {
        require(periods.size() == edges_.size(), "the solution must have an entry for each event");
        double count = 0;
        for (int event = 0; auto const period : periods) {
            require(period < periods_, "the solution has more periods than the instance");
            int clashes = 0;
            for (auto const& [other, weight] : edges_[event]) clashes += periods[other] == period ? 1 : 0;
            count += period < 0 ? 1 : barred_[event * periods_ + period] + clashes / 2.0;
            ++event;
        }
        return count;
    }

private:
    int periods_;
    std::size_t words_;
    std::vector<std::vector<edge>> edges_;
    std::vector<std::uint64_t> rivals_;
    std::vector<int> barred_;
};

/// Events of two periods, each of which goes to the other one.
struct period_trade {
    std::array<int, 2> periods{};
    std::vector<int> events{};

    int other(int period) const { return periods[0] + periods[1] - period; }
};

/// Events in periods, with the violations that each would have in each.
class occupancy {
public:
    explicit occupancy(conflict_graph const& graph)
        : graph_(&graph), periods_(graph.periods()), period_(graph.events(), -1), clashes_(graph.barred()),
          members_(graph.periods() * graph.words()), found_(graph.words()) {}

    int period_of(int event) const { return period_[event]; }
    int clashes(int event, int period) const { return clashes_[event * periods_ + period]; }

    /// Calls `on_rival(event, violations)` with what each rival now has in that period.
    void put(int event, int period, auto const& on_rival) {
        auto const old = std::exchange(period_[event], period);
        for (auto const one : {old, period})
            if (one >= 0) members_[one * graph_->words() + event / 64] ^= std::uint64_t{1} << event % 64;
        for (auto const& [rival, weight] : graph_->edges_of(event)) {
            if (old >= 0) --clashes_[rival * periods_ + old];
            on_rival(rival, ++clashes_[rival * periods_ + period]);
        }
    }
    void put(int event, int period) {
        put(event, period, [](int, int) {});
    }

    /// The change in violations. A `closed` trade has all the rivals that its events have in its periods.
    int change_by(period_trade const& trade, bool closed) const {
        int change = 0;
        auto const& table = closed ? graph_->barred() : clashes_;
        for (auto const event : trade.events) {
            auto const own = period_[event];
            change += table[event * periods_ + trade.other(own)] - table[event * periods_ + own];
            for (std::size_t i = 0; i < trade.events.size() && !closed; ++i)
                if (graph_->are_rivals(event, trade.events[i]))
                    change += period_[trade.events[i]] == own ? 1 : -1;
        }
        return change;
    }

    /// Adds the rivals of the trade's one event in its periods, and theirs, and so on: a Kempe chain.
    void close(period_trade& trade) {
        auto const words = graph_->words();
        auto const* const first = &members_[trade.periods[0] * words];
        auto const* const second = &members_[trade.periods[1] * words];
        auto* const left = found_.data();
        for (std::size_t word = 0; word < words; ++word) left[word] = first[word] | second[word];
        left[trade.events[0] / 64] ^= std::uint64_t{1} << trade.events[0] % 64;
        for (std::size_t i = 0; i < trade.events.size(); ++i) {
            auto const* const rivals = graph_->rivals_of(trade.events[i]);
            for (std::size_t word = 0; word < words; ++word) {
                auto const fresh = rivals[word] & left[word];
                left[word] ^= fresh;
                add(trade, word, fresh);
            }
        }
    }

    void add_all(period_trade& trade) const {
        for (auto const period : trade.periods)
            for (std::size_t word = 0; word < graph_->words(); ++word)
                add(trade, word, members_[period * graph_->words() + word]);
    }

private:
    static void add(period_trade& trade, std::size_t word, std::uint64_t bits) {
        for (; bits != 0; bits &= bits - 1)
            trade.events.push_back(static_cast<int>(64 * word) + std::countr_zero(bits));
    }

    conflict_graph const* graph_;
    int periods_;
    std::vector<int> period_, clashes_;
    std::vector<std::uint64_t> members_, found_; ///< bits of events: by period, and for `close`
};

} // namespace graft::problems
