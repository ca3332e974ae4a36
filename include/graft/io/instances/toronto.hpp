#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/exams.hpp>

namespace graft::io {
namespace detail {

/// The numbers of periods that go with Carter, Laporte and Lee's instances, whose files lack them.
inline std::optional<std::size_t> toronto_periods(std::string const& name) {
    static std::map<std::string, std::size_t> const known{
        {"car-s-91", 35}, {"car-f-92", 32}, {"ear-f-83", 24}, {"hec-s-92", 18}, {"pur-s-93", 42},
        {"rye-s-93", 23}, {"sta-f-83", 13}, {"uta-s-92", 35}, {"ute-s-92", 10}, {"yor-f-83", 21}};
    auto const found = known.find(lowered(name));
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

/// The same name, with an extension in the letter case of its own, and gzipped if it is.
inline std::filesystem::path sibling(std::filesystem::path const& path, std::string extension) {
    auto plain = without_gz(path);
    auto const packing = plain == path ? "" : path.extension().string();
    if (auto const own = plain.extension().string(); own != lowered(own))
        std::ranges::transform(extension, extension.begin(),
                               [](char c) { return std::toupper(c, std::locale::classic()); });
    return plain.replace_extension(extension + packing);
}

/// No count would tell if a student were taken for a title.
inline void skip_to_students(words& in) {
    while (!in.at_end() && !in.number_follows())
        if (in.skip_next_line())
            in.refuse("a student's line holds only numbers; if this one is a title, put # before it");
    if (in.at_end()) in.refuse("there are no students: a line lists a student's exams, as numbers");
}

inline hyper::solution read_exam_periods(std::filesystem::path const& path, std::map<int, int> const& exams,
                                         int periods) {
    words in(path);
    in.skip_titles();
    hyper::solution found(exams.size(), -1);
    while (!in.at_end()) {
        auto const exam = exams.find(in.small("an exam"));
        if (exam == exams.end()) in.refuse("the instance has no such exam");
        if (std::exchange(found[exam->second], in.small("a period", 0, periods - 1)) >= 0)
            in.refuse("the exam comes twice");
        in.expect_line_end("an exam and its period");
    }
    return found;
}

} // namespace detail

/// Toronto's layout. The .stu file has a line of exams for each student; as in the published costs, an empty
/// line between two students is one too. The .crs file, if there is one, lists the exams. A solution has
/// lines `exam period`.
inline instance_file read_toronto(std::filesystem::path path, std::optional<std::size_t> periods = {}) {
    if (detail::spells(detail::without_gz(path).extension().string(), ".crs"))
        path = detail::sibling(path, ".stu");
    std::map<int, int> exams; // by name, each one's number
    auto const list = detail::sibling(path, ".crs");
    std::error_code ignored;
    bool const is_listed = exists(list, ignored);
    if (is_listed) {
        detail::words in(list);
        for (in.skip_titles(); !in.at_end(); in.skip_line()) exams[in.small("an exam")];
    }
    detail::words in(path);
    detail::skip_to_students(in);
    std::vector<std::vector<int>> students(1);
    while (!in.at_end()) {
        auto const exam = in.small("an exam");
        if (exams.try_emplace(exam).second && is_listed)
            in.refuse(list.string() + " lacks the exam " + number_text(exam));
        students.back().push_back(exam);
        if (in.at_line_end() && !in.at_end()) students.resize(students.size() + in.empty_lines() + 1);
    }
    for (int number = 0; auto& entry : exams) entry.second = number++;
    for (auto& own : students)
        for (auto& exam : own) exam = exams[exam];

    if (!periods) periods = detail::toronto_periods(detail::without_gz(path).stem().string());
    if (!periods)
        throw bad_input(path.string() + ": the file lacks the number of periods: give it (--periods)");
    auto const listed = [exams](hyper::solution const& found) {
        auto rows = instance_file::json::array();
        for (auto const& [name, number] : exams)
            if (found[number] >= 0) rows.push_back({name, found[number]});
        return rows;
    };
    return {detail::instance_from(
                path, [&, count = *periods] { return problems::exams(exams.size(), count, students); }),
            listed, [exams, count = static_cast<int>(*periods)](auto const& file) {
                return detail::read_exam_periods(file, exams, count);
            }};
}

} // namespace graft::io
