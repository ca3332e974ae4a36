#pragma once

#include <graft/problems/domains/timetabling.hpp>

#include <map>

namespace graft::problems {

struct meeting {
    int group = 0, teacher = 0, room = 0;

    auto operator<=>(meeting const&) const = default;
};

/// School timetabling. A solution has each meeting's period. Its violations are the pairs of meetings that
/// share a period and a class, teacher or room; its cost is the clashes, each use of one of those after the
/// first in a period.
class school : public timetabling<school, std::tuple<>> {
public:
    school(std::span<meeting const> meetings, std::size_t periods)
        : school(users_of(meetings), meetings.size(), periods) {}

    static double bound() { return 0; }

    hyper::score score_of(hyper::solution const& periods) const {
        hyper::score worth{0, graph().violations_in(periods)};
        std::vector<std::uint8_t> busy;
        for (auto const& users : users_) {
            busy.assign(graph().periods(), 0);
            for (auto const user : users)
                worth.cost += periods[user] < 0 ? 0 : std::exchange(busy[periods[user]], 1);
        }
        return worth;
    }

    static constexpr auto moves = moves_and();

private:
    friend timetabling;
    using groups = std::vector<std::vector<int>>;

    school(groups users, std::size_t count, std::size_t periods)
        : timetabling(graph_of(users, count, periods)), users_(std::move(users)) {}

    static groups users_of(std::span<meeting const> meetings) {
        std::map<std::pair<int, int>, std::vector<int>> by_resource;
        for (int index = 0; auto const& [group, teacher, room] : meetings) {
            for (auto const& resource : {std::pair(0, group), {1, teacher}, {2, room}})
                by_resource[resource].push_back(index);
            ++index;
        }
        groups users;
        for (auto& entry : by_resource) users.push_back(std::move(entry.second));
        return users;
    }

    static conflict_graph graph_of(groups const& users, std::size_t count, std::size_t periods) {
        conflict_graph conflicts(count, periods);
        conflicts.separate(users);
        return conflicts;
    }

    static std::tuple<> begin_ledger() { return {}; }
    static int period_in(int entry) { return entry; }
    static int entry_for(table const& /*now*/, int /*event*/, int period) { return period; }
    static double cost_in(table const& /*now*/, int /*event*/, int /*period*/) { return 0; }
    static void enter(table& now, int event, int period) { now[event] = period; }

    static bool trades(table& now, hyper::attempt& move, int violations) {
        if (!move.accepts(0, violations)) return false;
        for (auto const event : now.trade.events) now[event] = now.trade.other(now[event]);
        return true;
    }

    groups users_;
};

} // namespace graft::problems
