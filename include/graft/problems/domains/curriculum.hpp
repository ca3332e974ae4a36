#pragma once

#include <graft/problems/domains/conflicts.hpp>

namespace graft::problems {

struct course {
    int teacher = 0, lectures = 1, least_days = 1, students = 0;
    std::vector<int> barred{}; ///< periods, counted through the week
};

/// An instance of ITC2007's curriculum-based course timetabling. Everything is counted from 0.
struct term {
    int days = 5, periods_a_day = 1;
    std::vector<course> courses{};
    std::vector<int> seats{};                  ///< by room
    std::vector<std::vector<int>> curricula{}; ///< lists of courses

    int periods() const { return days * periods_a_day; }
    int rooms() const { return static_cast<int>(seats.size()); }
};

/// The soft costs of some lectures: 1 for each student without a seat, 5 for each day that a course lacks, 2
/// for each lecture of a curriculum with none beside it, and 1 for each of a course's rooms after the first.
class course_costs {
public:
    explicit course_costs(term const& given)
        : term_(&given), by_day_(given.courses.size() * given.days),
          by_room_(given.courses.size() * given.rooms()), days_(given.courses.size()), rooms_(days_),
          week_(given.days * (given.periods_a_day + 2) + 2), by_period_(given.curricula.size() * week_) {}

    /// The change in cost as a lecture comes to a room, or with a `sign` of -1 leaves it.
    int use_room(int subject, int room, int sign) {
        auto const before = std::max(rooms_[subject], 1);
        rooms_[subject] += change_in_use(by_room_[subject * term_->rooms() + room], sign);
        return sign * overflow(subject, room) + std::max(rooms_[subject], 1) - before;
    }
    int room_cost(int subject, int room) const {
        return overflow(subject, room) + (by_room_[subject * term_->rooms() + room] == 0 ? 1 : 0);
    }

    /// The same for a period, given by its day and its hour.
    int use_period(int subject, std::span<int const> curricula, int day, int hour, int sign) {
        auto const lacking = [&] { return std::max(term_->courses[subject].least_days - days_[subject], 0); };
        auto change = -5 * lacking();
        days_[subject] += change_in_use(by_day_[subject * term_->days + day], sign);
        change += 5 * lacking();
        for (auto const curriculum : curricula) {
            auto* const at = &by_period_[curriculum * week_ + 2 + day * (term_->periods_a_day + 2) + hour];
            auto const beside =
                (at[-2] == 0 ? at[-1] : 0) + (at[2] == 0 ? at[1] : 0); // alone unless there is one here
            change += 2 * (((at[-1] | at[1]) == 0 ? sign : 0) - change_in_use(at[0], sign) * beside);
        }
        return change;
    }

private:
    static int change_in_use(int& count, int sign) {
        count += sign;
        return (count > 0 ? 1 : 0) - (count > sign ? 1 : 0);
    }
    int overflow(int subject, int room) const {
        return std::max(term_->courses[subject].students - term_->seats[room], 0);
    }

    term const* term_;
    std::vector<int> by_day_, by_room_; ///< each course's lectures
    std::vector<int> days_, rooms_;     ///< that each course uses
    int week_;                          ///< with two empty periods around each day
    std::vector<int> by_period_;        ///< each curriculum's lectures
};

} // namespace graft::problems
