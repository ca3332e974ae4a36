#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/school.hpp>

namespace graft::io {
namespace detail {

inline void check_meetings(words const& in, std::size_t count) {
    if (count > 10'000) in.refuse("exceeds the limit of 10000 meetings");
}

/// Lines like `Schedule C1 taught S1 by T1 in R2 1 times`.
inline std::vector<problems::meeting> listed_meetings(words& in) {
    std::vector<problems::meeting> meetings;
    auto const numbered = [&](char letter, int words_after) {
        auto const word = in.next(std::string("a name like ") + letter + '1');
        auto const number = number_in<int>(word.substr(1)).value_or(0);
        if (lower(word[0]) != lower(letter) || number < 1)
            in.refuse(excerpt(word) + " is no name like " + letter + '1');
        while (words_after-- > 0) in.next("the rest of a meeting");
        return number - 1;
    };
    for (; !in.at_end() && !in.take_if("end"); in.skip_line()) {
        if (in.take_if("importance")) continue; // the weight of a kind of constraint
        if (!in.take_if("schedule"))
            in.refuse(excerpt(in.next("a line")) + " begins no line of a list of meetings");
        problems::meeting const one{numbered('C', 3), numbered('T', 1), numbered('R', 0)};
        meetings.insert(meetings.end(), in.small("the number of times", 0, 1000), one);
        check_meetings(in, meetings.size());
    }
    in.skip_line();
    in.expect_end();
    return meetings;
}

/// Goes to a file's first row or meeting, and tells whether it is a list. `title()` may read on in each line
/// before.
bool is_meeting_list(words& in, auto const& title) {
    for (; !in.at_end() && !in.number_follows() && !spells(in.peek(), "schedule"); in.skip_line()) {
        in.next("a title");
        title();
    }
    return !in.at_end() && !in.number_follows();
}

/// A row for each room and class, and a column for each teacher.
inline std::vector<problems::meeting> required_meetings(words& in, std::optional<int> classes) {
    std::vector<problems::meeting> meetings;
    int rows = 0, teachers = 0;
    for (; !in.at_end(); ++rows) {
        int teacher = 0;
        do {
            meetings.insert(meetings.end(), in.small("a number of meetings", 0, 1000), {rows, teacher++});
            check_meetings(in, meetings.size());
        } while (!in.at_line_end());
        if (std::exchange(teachers, teacher) != teacher && rows > 0)
            in.refuse("the row has another length than the one before");
    }
    if (classes ? rows % *classes != 0 : rows != std::int64_t{teachers} * teachers)
        in.refuse("there must be a row for each room and class; without a note file, there are as many of "
                  "each as teachers");
    for (auto& [group, teacher, room] : meetings)
        std::tie(room, group) =
            std::pair(group / classes.value_or(teachers), group % classes.value_or(teachers));
    return meetings;
}

/// The file whose name has `wanted` in the place of `own`; or else the same file.
inline std::filesystem::path companion(std::filesystem::path path, std::string_view own,
                                       std::string_view wanted) {
    auto name = path.filename().string();
    if (auto const at = name.rfind(own); at != std::string::npos) name.replace(at, own.size(), wanted);
    return path.replace_filename(name);
}

inline std::optional<int> classes_in_note(std::filesystem::path const& requirements) {
    auto const note = companion(requirements, "req", "note");
    if (std::error_code ignored; note == requirements || !exists(note, ignored)) return {};
    for (words in(note, "="); !in.at_end(); in.next("a word"))
        if (in.take_if("classes")) return in.small("the number of classes", 1, 10'000);
    return {};
}

/// In a list, each run of as many meetings as there are classes is a period.
inline hyper::solution read_school_periods(std::filesystem::path const& path,
                                           std::span<problems::meeting const> meetings, int periods) {
    words in(path);
    hyper::solution found(meetings.size(), -1);
    auto const place_next = [&](problems::meeting const& one, int period) {
        auto const same = std::ranges::equal_range(meetings, one);
        auto const own = std::span(found).subspan(same.begin() - meetings.begin(), same.size());
        if (own.empty() || own.back() >= 0 || period >= periods)
            in.refuse("the instance has fewer such meetings, or fewer periods");
        *std::ranges::find(own, -1) = period;
    };
    if (is_meeting_list(in, [] {}))
        for (int line = 0; auto const& one : listed_meetings(in))
            place_next(one, line++ / (meetings.back().group + 1));
    for (; !in.at_end(); in.expect_line_end("a class, a teacher, a room and a period")) {
        problems::meeting const one{in.small("a class", 1) - 1, in.small("a teacher", 1) - 1,
                                    in.small("a room", 1) - 1};
        place_next(one, in.small("a period", 0, periods - 1));
    }
    return found;
}

} // namespace detail

/// OR-Library's hdtt files: `req`, with or without its `note`, or `list`, whose order is ignored. There are
/// 30 periods unless a list's title or `periods` says otherwise. A solution has lines `class teacher room
/// period`.
inline instance_file read_hdtt(std::filesystem::path path, std::optional<std::size_t> periods = {}) {
    if (detail::without_gz(path).stem().string().ends_with("note"))
        path = detail::companion(path, "note", "req");
    detail::words in(path);
    std::size_t week = 30;
    auto const read_week = [&] { // Timetable data 6 periods per day 5 days per week
        if (!in.take_if("data") || !in.number_follows()) return;
        week = in.small("the number of periods a day", 1, 1000);
        while (!in.at_line_end() && !in.number_follows()) in.next("a word");
        if (!in.at_line_end()) week *= in.small("the number of days", 1, 1000);
    };
    auto meetings = detail::is_meeting_list(in, read_week)
                        ? detail::listed_meetings(in)
                        : detail::required_meetings(in, detail::classes_in_note(path));
    std::ranges::sort(meetings);
    week = periods.value_or(week);
    auto const listed = [meetings](hyper::solution const& found) {
        auto rows = instance_file::json::array();
        for (std::size_t i = 0; i < meetings.size(); ++i)
            if (found[i] >= 0)
                rows.push_back(
                    {meetings[i].group + 1, meetings[i].teacher + 1, meetings[i].room + 1, found[i]});
        return rows;
    };
    return {detail::instance_from(path, [&] { return problems::school(meetings, week); }), listed,
            [meetings, week](auto const& file) {
                return detail::read_school_periods(file, meetings, static_cast<int>(week));
            }};
}

} // namespace graft::io
