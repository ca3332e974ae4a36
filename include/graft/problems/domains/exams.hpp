#pragma once

#include <graft/problems/domains/timetabling.hpp>

namespace graft::problems {

/// Exam timetabling as Carter, Laporte and Lee pose it. A solution has each exam's period. No student may
/// have two exams at once, and two that are 1 to 5 periods apart cost 16, 8, 4, 2 and 1, over the number of
/// students.
///
/// The ledger has the students that each exam shares with each period, and five more periods at either end.
class exams : public timetabling<exams, std::vector<int>> {
public:
    /// Each student is a list of exams, counted from 0.
    exams(std::size_t count, std::size_t periods, std::vector<std::vector<int>> const& students)
        : timetabling(graph_of(count, periods, students)), students_(static_cast<double>(students.size())),
          width_(static_cast<int>(periods) + 10) {}

    static double bound() { return 0; }

    hyper::score score_of(hyper::solution const& periods) const {
        auto const violations = graph().violations_in(periods);
        std::int64_t sum = 0;
        for (int exam = 0; exam < graph().events(); ++exam)
            for (auto const& [other, shared] : graph().edges_of(exam))
                if (std::min(periods[exam], periods[other]) >= 0)
                    sum += shared * penalty(periods[exam] - periods[other]);
        return {static_cast<double>(sum) / 2 / students_, violations};
    }

    static constexpr auto moves = moves_and();

private:
    friend timetabling;

    static conflict_graph graph_of(std::size_t count, std::size_t periods,
                                   std::vector<std::vector<int>> students) {
        require(!students.empty(), "there are no students");
        conflict_graph conflicts(count, periods);
        for (auto& own : students) {
            std::ranges::sort(own);
            own.erase(std::ranges::unique(own).begin(), own.end());
        }
        conflicts.separate(students);
        std::ranges::fill(conflicts.sizes, 0);
        for (auto const& own : students)
            for (auto const exam : own) ++conflicts.sizes[exam];
        return conflicts;
    }

    static std::int64_t penalty(int apart) { return apart == 0 ? 0 : 32 >> std::min(std::abs(apart), 6); }

    std::vector<int> begin_ledger() const {
        return std::vector<int>(static_cast<std::size_t>(graph().events()) * width_);
    }
    static int period_in(int entry) { return entry; }
    static int entry_for(table const& /*now*/, int /*exam*/, int period) { return period; }
    std::size_t cell(int exam, int period) const { return exam * width_ + 5 + period; }

    std::int64_t proximity(table const& now, int exam, int period) const {
        auto const* const at = &now.ledger[cell(exam, period)];
        return 16L * (at[-1] + at[1]) + 8L * (at[-2] + at[2]) + 4L * (at[-3] + at[3]) +
               2L * (at[-4] + at[4]) + at[-5] + at[5];
    }
    double cost_in(table const& now, int exam, int period) const {
        return static_cast<double>(proximity(now, exam, period));
    }

    void enter(table& now, int exam, int period) const {
        auto const old = std::exchange(now[exam], period);
        for (auto const& [other, shared] : graph().edges_of(exam)) {
            if (old >= 0) now.ledger[cell(other, old)] -= shared;
            now.ledger[cell(other, period)] += shared;
        }
    }

    /// Between feasible timetables, an exam's rivals in the other period trade too, and stay as far from it.
    [[gnu::always_inline]] bool trades(table& now, hyper::attempt& move, int violations) const {
        auto const& trade = now.trade;
        auto const change = [&] {
            std::int64_t sum = 0, kept_apart = 0;
            for (auto const exam : trade.events) {
                auto const to = trade.other(now[exam]);
                sum += proximity(now, exam, to) - proximity(now, exam, now[exam]);
                kept_apart += now.ledger[cell(exam, to)];
            }
            return static_cast<double>(sum + kept_apart * penalty(trade.periods[0] - trade.periods[1])) /
                   students_;
        };
        if (!move.accepts(change, violations)) return false;
        for (auto const exam : trade.events) enter(now, exam, trade.other(now[exam]));
        return true;
    }

    double students_;
    int width_;
};

} // namespace graft::problems
