#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/courses.hpp>

namespace graft::io {
namespace detail {

/// Names, numbered as they come. Letter case counts only where it tells two apart.
class name_list {
public:
    explicit name_list(std::string kind) : kind_(std::move(kind)) {}

    void add(words& in) {
        auto const& name = names_.emplace_back(in.next("a " + kind_));
        auto const number = static_cast<int>(numbers_.size());
        if (!numbers_.emplace(name, number).second)
            in.refuse("there are two of the " + kind_ + ' ' + excerpt(name));
        if (!folded_.emplace(lowered(name), number).second) folded_[lowered(name)] = -1;
    }

    int find(words& in) const {
        std::string const name(in.next("a " + kind_));
        if (numbers_.contains(name)) return numbers_.at(name);
        auto const found = folded_.find(lowered(name));
        if (found == folded_.end() || found->second < 0)
            in.refuse("there is no " + kind_ + ' ' + excerpt(name));
        return found->second;
    }

    std::string const& operator[](std::size_t number) const { return names_[number]; }

private:
    std::string kind_;
    std::vector<std::string> names_;
    std::map<std::string, int> numbers_, folded_;
};

struct term_file {
    problems::term given;
    name_list courses{"course"}, rooms{"room"};

    explicit term_file(std::filesystem::path const& path) {
        words in(path, ":");
        auto const count_of = [&](char const* key, int least = 0) {
            expect(in, key);
            return in.small(key, least, 1'000'000);
        };
        while (!in.at_end() && !spells(in.peek(), "courses")) {
            in.next("the name");
            in.skip_line();
        }
        given.courses.resize(count_of("Courses"));
        given.seats.resize(count_of("Rooms"));
        given.days = count_of("Days", 1);
        given.periods_a_day = count_of("Periods_per_day", 1);
        if (std::int64_t{given.days} * given.periods_a_day > 1000)
            in.refuse("exceeds the limit of 1000 periods");
        given.curricula.resize(count_of("Curricula"));
        auto const constraints = count_of("Constraints");
        read_courses(in);
        expect(in, "ROOMS");
        for (auto& seats : given.seats) {
            rooms.add(in);
            seats = in.small("a room's capacity");
        }
        read_curricula(in);
        expect(in, "UNAVAILABILITY_CONSTRAINTS");
        for (int i = 0; i < constraints; ++i) {
            auto& barred = given.courses[courses.find(in)].barred;
            barred.push_back(period(in));
        }
        if (!in.take_if("end.") && !in.take_if("end")) in.expect_end();
    }

    int period(words& in) const {
        auto const day = in.small("a day", 0, given.days - 1);
        return day * given.periods_a_day + in.small("a period", 0, given.periods_a_day - 1);
    }

    hyper::solution read_timetable(std::filesystem::path const& path) const {
        std::vector<hyper::solution> by_course(given.courses.size());
        for (words in(path); !in.at_end(); in.expect_line_end("a course, a room, a day and a period")) {
            auto const subject = courses.find(in), room = rooms.find(in);
            by_course[subject].push_back(problems::courses::entry(period(in), room));
            if (std::ssize(by_course[subject]) > given.courses[subject].lectures)
                in.refuse("the course has fewer lectures");
        }
        hyper::solution entries;
        for (std::size_t subject = 0; subject < by_course.size(); ++subject) {
            by_course[subject].resize(given.courses[subject].lectures, -1);
            entries.insert(entries.end(), by_course[subject].begin(), by_course[subject].end());
        }
        return entries;
    }

private:
    static void expect(words& in, std::string const& key) {
        if (!in.take_if(lowered(key))) in.refuse(excerpt(in.next(key)) + " stands where " + key + ": should");
    }

    void read_courses(words& in) {
        expect(in, "COURSES");
        std::map<std::string, int> teachers;
        for (auto& one : given.courses) {
            courses.add(in);
            one = {teachers.try_emplace(std::string(in.next("a teacher")), static_cast<int>(teachers.size()))
                       .first->second,
                   in.small("the number of lectures"), in.small("the least number of days"),
                   in.small("the number of students")};
        }
    }

    void read_curricula(words& in) {
        expect(in, "CURRICULA");
        for (auto& members : given.curricula) {
            in.next("a curriculum");
            members.resize(in.small("the number of its courses", 0, static_cast<int>(given.courses.size())));
            for (auto& subject : members) subject = courses.find(in);
        }
    }
};

} // namespace detail

/// A .ctt file of ITC2007's third track. A solution has a line `course room day period` for each lecture.
inline instance_file read_itc2007(std::filesystem::path const& path) {
    using problems::courses;
    auto const file = std::make_shared<detail::term_file const>(path);
    auto const job = detail::instance_from(path, [&] { return courses(file->given); });
    auto const listed = [file, job](hyper::solution const& entries) {
        auto rows = instance_file::json::array();
        for (int lecture = 0; auto const entry : entries) {
            auto const subject = job.as<courses>()->course_of(lecture++);
            auto const time = std::div(courses::period_in(entry), file->given.periods_a_day);
            if (entry >= 0)
                rows.push_back(
                    {file->courses[subject], file->rooms[courses::room_in(entry)], time.quot, time.rem});
        }
        return rows;
    };
    return {job, listed, [file](auto const& solution) { return file->read_timetable(solution); }};
}

} // namespace graft::io
