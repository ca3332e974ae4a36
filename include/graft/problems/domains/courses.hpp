#pragma once

#include <graft/problems/domains/curriculum.hpp>
#include <graft/problems/domains/timetabling.hpp>

#include <map>

namespace graft::problems {

struct course_ledger {
    course_costs costs;
    std::vector<int> occupants; ///< by entry; -1 if it is free
    std::vector<int> counts;    ///< of lectures, by period
    std::vector<int> before{};  ///< the entries of a trade's lectures
};

/// Course timetabling. Lectures are numbered course by course, and a solution has `entry(period, room)` for
/// each. No two may share a room, a teacher or a curriculum in a period. A lecture that changes its period
/// takes the cheapest free room.
class courses : public timetabling<courses, course_ledger> {
public:
    explicit courses(term given)
        : timetabling(graph_of(given)), term_(std::move(given)), curricula_(term_.courses.size()) {
        for (int subject = 0; auto const& one : term_.courses)
            course_of_.insert(course_of_.end(), one.lectures, subject++);
        for (int curriculum = 0; auto const& members : term_.curricula) {
            for (auto const subject : members) curricula_[subject].push_back(curriculum);
            ++curriculum;
        }
        for (int period = 0; period < term_.periods(); ++period)
            times_.emplace_back(period / term_.periods_a_day, period % term_.periods_a_day);
    }

    static constexpr int most_rooms = 1024;
    static int entry(int period, int room) { return period * most_rooms + room; }
    static int period_in(int entry) { return entry >> 10; } // NOLINT(*-signed-bitwise): -1 stays
    static int room_in(int entry) { return entry % most_rooms; }

    term const& given() const { return term_; }
    int course_of(int lecture) const { return course_of_[lecture]; }
    static double bound() { return 0; }
    std::uint64_t fingerprint() const {
        auto sum =
            timetabling::fingerprint() ^ hyper::hash_of(term_.days, term_.seats, term_.curricula, course_of_);
        for (auto const& one : term_.courses) sum = subkey(sum, one.least_days);
        return sum;
    }

    hyper::score score_of(hyper::solution const& entries) const {
        std::vector<int> periods(entries.size());
        std::ranges::transform(entries, periods.begin(), period_in);
        hyper::score worth{0, graph().violations_in(periods)};
        for (auto const& one : term_.courses) worth.cost += 5 * one.least_days;
        auto ledger = begin_ledger();
        for (int lecture = 0; lecture < graph().events(); ++lecture) {
            if (entries[lecture] < 0) continue;
            require(room_in(entries[lecture]) < term_.rooms(),
                    "the solution has more rooms than the instance");
            worth.violations += occupant(ledger, entries[lecture]) >= 0 ? 1 : 0;
            worth.cost += book(ledger, lecture, entries[lecture], 1);
        }
        return worth;
    }

    /// To any room of its period, whose lecture gets the old one.
    void change_room(table& now, hyper::attempt& move) const {
        auto const lecture = any_event(move);
        rehouse(now, move, {lecture, lecture + 1}, static_cast<int>(move.random.below(term_.rooms())));
    }

    /// The same for all the lectures of a course, most often to a room that one has.
    void one_room(table& now, hyper::attempt& move) const {
        auto const lecture = any_event(move);
        auto const all = std::ranges::equal_range(course_of_, course_of_[lecture]);
        auto const first = static_cast<int>(all.begin() - course_of_.begin());
        move.count(all.size() - 1);
        rehouse(now, move, {first, first + static_cast<int>(all.size())},
                move.random.chance(0.5) ? room_in(now[lecture])
                                        : static_cast<int>(move.random.below(term_.rooms())));
    }

    static constexpr auto moves = moves_and(hyper::move{"change-room", &courses::change_room},
                                            hyper::move{"one-room", &courses::one_room});

private:
    friend timetabling;

    static conflict_graph graph_of(term const& given) {
        require(given.days >= 1 && given.days <= 1000 && given.periods_a_day >= 1 &&
                    given.periods_a_day <= 1000,
                "there must be from 1 to 1000 periods");
        require(given.rooms() >= 1 && given.rooms() <= most_rooms, "there must be from 1 to 1024 rooms");
        std::vector<int> first{0}; // lecture, by course
        for (auto const& one : given.courses) {
            require(
                one.lectures >= 0 && one.lectures <= given.periods() && one.students >= 0 &&
                    one.students <= 100'000 && one.least_days >= 0 && one.least_days <= 1000,
                "a course has more lectures than there are periods, or over 100000 students or 1000 days");
            first.push_back(first.back() + one.lectures);
        }
        conflict_graph conflicts(first.back(), given.periods());
        require(first.back() <= given.periods() * given.rooms(),
                "there are more lectures than periods times rooms");
        std::map<int, std::vector<int>> by_teacher;
        for (int subject = 0; auto const& one : given.courses) {
            for (auto lecture = first[subject]; lecture < first[subject + 1]; ++lecture) {
                by_teacher[one.teacher].push_back(lecture);
                conflicts.sizes[lecture] = one.students;
                for (auto const period : one.barred) conflicts.bar(lecture, period);
            }
            ++subject;
        }
        std::vector<std::vector<int>> groups;
        for (auto const& members : given.curricula) {
            auto& group = groups.emplace_back();
            for (auto const subject : members) {
                require(static_cast<std::size_t>(subject) < given.courses.size(),
                        "a curriculum has a course that does not exist");
                for (auto lecture = first[subject]; lecture < first[subject + 1]; ++lecture)
                    group.push_back(lecture);
            }
        }
        for (auto& taught : by_teacher) groups.push_back(std::move(taught.second));
        conflicts.separate(groups);
        return conflicts;
    }

    course_ledger begin_ledger() const {
        return {course_costs(term_),
                std::vector<int>(static_cast<std::size_t>(term_.periods()) * term_.rooms(), -1),
                std::vector<int>(term_.periods())};
    }
    int& occupant(course_ledger& ledger, int at) const {
        return ledger.occupants[period_in(at) * term_.rooms() + room_in(at)];
    }

    int book_period(course_ledger& ledger, int lecture, int period, int sign) const {
        auto const subject = course_of_[lecture];
        ledger.counts[period] += sign;
        return ledger.costs.use_period(subject, curricula_[subject], times_[period].first,
                                       times_[period].second, sign);
    }
    int book_room(course_ledger& ledger, int lecture, int at, int sign) const {
        occupant(ledger, at) = sign > 0 ? lecture : -1;
        return ledger.costs.use_room(course_of_[lecture], room_in(at), sign);
    }
    int book(course_ledger& ledger, int lecture, int at, int sign) const {
        return book_period(ledger, lecture, period_in(at), sign) + book_room(ledger, lecture, at, sign);
    }

    /// Of equally cheap rooms, the smallest.
    int entry_for(table const& now, int lecture, int period) const {
        std::tuple best(INT32_MAX, 0, 0);
        for (int room = 0; room < term_.rooms(); ++room)
            if (now.ledger.occupants[period * term_.rooms() + room] < 0)
                best = std::min(
                    best, {now.ledger.costs.room_cost(course_of_[lecture], room), term_.seats[room], room});
        return entry(period, std::get<2>(best));
    }

    double cost_in(table& now, int lecture, int period) const {
        if (now.ledger.counts[period] == term_.rooms()) return HUGE_VAL;
        auto const at = entry_for(now, lecture, period);
        auto const cost = book(now.ledger, lecture, at, 1);
        book(now.ledger, lecture, at, -1);
        return cost;
    }

    void enter(table& now, int lecture, int at) const { book(now.ledger, lecture, now[lecture] = at, 1); }

    /// Makes the trade as soon as its cost is asked for, and takes it back if it is refused.
    [[gnu::always_inline]] bool trades(table& now, hyper::attempt& move, int violations) const {
        auto const& [periods, lectures] = now.trade;
        int surplus = 0; // of the second period
        for (auto const lecture : lectures) surplus += period_in(now[lecture]) == periods[0] ? 1 : -1;
        if (std::max(now.ledger.counts[periods[1]] + surplus, now.ledger.counts[periods[0]] - surplus) >
            term_.rooms())
            return false;
        bool made = false;
        bool const accepted = move.accepts(
            [&] {
                made = true;
                return make_trade(now);
            },
            violations);
        if (accepted && !made) make_trade(now);
        if (!accepted && made) take_back(now);
        return accepted;
    }

    int make_trade(table& now) const {
        int change = 0;
        now.ledger.before.clear();
        for (auto const lecture : now.trade.events)
            change += book(now.ledger, lecture, now.ledger.before.emplace_back(now[lecture]), -1);
        for (auto const lecture : now.trade.events) {
            now[lecture] = entry_for(now, lecture, now.trade.other(period_in(now[lecture])));
            change += book(now.ledger, lecture, now[lecture], 1);
        }
        return change;
    }

    void take_back(table& now) const {
        for (auto const lecture : now.trade.events) book(now.ledger, lecture, now[lecture], -1);
        for (std::size_t i = 0; auto const lecture : now.trade.events)
            enter(now, lecture, now.ledger.before[i++]);
    }

    /// Swaps what is in two rooms of a period.
    int swap_rooms(table& now, std::array<int, 2> entries) const {
        std::array const lectures{occupant(now.ledger, entries[0]), occupant(now.ledger, entries[1])};
        int change = 0;
        for (std::size_t i = 0; i < 2; ++i)
            change += lectures[i] < 0 ? 0 : book_room(now.ledger, lectures[i], entries[i], -1);
        for (std::size_t i = 0; i < 2; ++i)
            change += lectures[i] < 0
                          ? 0
                          : book_room(now.ledger, lectures[i], now[lectures[i]] = entries[1 - i], 1);
        return change;
    }

    void rehouse(table& now, hyper::attempt& move, std::pair<int, int> lectures, int room) const {
        auto& left = now.ledger.before;
        left.clear();
        int change = 0;
        for (auto lecture = lectures.first; lecture < lectures.second; ++lecture)
            if (room_in(now[lecture]) != room)
                change +=
                    swap_rooms(now, {left.emplace_back(now[lecture]), entry(period_in(now[lecture]), room)});
        if (left.empty() || move.accepts(change)) return;
        for (; !left.empty(); left.pop_back())
            swap_rooms(now, {left.back(), entry(period_in(left.back()), room)});
    }

    term term_;
    std::vector<int> course_of_;
    std::vector<std::vector<int>> curricula_; ///< by course
    std::vector<std::pair<int, int>> times_;  ///< each period's day and hour
};

} // namespace graft::problems
