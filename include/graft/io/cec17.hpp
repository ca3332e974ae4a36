#pragma once

#include <graft/io/number_table.hpp>
#include <graft/problems/functions.hpp>

#include <boost/algorithm/string/case_conv.hpp>

#include <map>

/// The CEC 2017 suite of multitask single-objective problems (Da et al., arXiv:1706.03470), from its files.
namespace graft::io {

struct cec17_task {
    std::string pair; ///< such as CI_HS
    std::string name; ///< such as CI_HS_T1
    problems::functions::function function;
    real::box space;
    problems::functions::placement where;
    std::map<std::string, double> published{}; ///< mean errors by algorithm, if the folder has them

    /// With half of the 100,000 evaluations that a pair has.
    real::any_task task() const {
        auto job = problems::functions::task_of(function, name, space, where);
        job.problem.budget = 50'000;
        return job;
    }
};

namespace detail {

/// Calls `use(text, number)` for each row of a table with a header. Both give a cell by its column's name.
void for_each_named_row(std::filesystem::path const& path, auto const& use) {
    auto const file = path.string();
    auto const text = read_text(path);
    auto const separator = find_number_separator(file, text);
    auto records = split_records(file, text, separator, limits::lines.most);
    auto const header = take_header(records);
    if (!header || records.empty()) throw bad_input(file + ": needs a header, and rows below it");
    auto const mark = find_decimal_mark(records, separator);
    for (auto const& row : records) {
        auto const cell_named = [&, &names = header->cells](std::string const& name) {
            auto const found =
                std::ranges::find_if(names, [&](cell const& c) { return spells(c.text, name); });
            if (found == names.end()) throw bad_input("the header has no column '" + name + "'");
            auto const column = static_cast<std::size_t>(found - names.begin());
            return std::string(column < row.cells.size() ? row.cells[column].text : "");
        };
        auto const number_named = [&](std::string const& name) {
            return at_place("column " + name, [&] { return read_number(cell_named(name), mark, false); });
        };
        at_line(file, row.line, [&] {
            require(!row.broken && row.cells.size() <= header.value().cells.size(),
                    "the row does not fit the header");
            use(cell_named, number_named);
        });
    }
}

inline std::string cec17_name(auto const& text) {
    return boost::to_upper_copy(text("problem")) + "_T" + text("task");
}

} // namespace detail

/// Reads `tasks.csv`, the shifts and rotations that it names, and `published_means.csv` if that is there.
inline std::vector<cec17_task> read_cec17(std::filesystem::path const& folder) {
    std::vector<cec17_task> suite;
    auto const rows_of = [&](std::string const& file) {
        return file.empty() ? std::vector<real::point>() : read_numbers(folder / file).rows;
    };
    detail::for_each_named_row(folder / "tasks.csv", [&](auto const& text, auto const& number) {
        auto const* const function = problems::functions::named(detail::lowered(text("function")));
        if (!function) throw bad_input("the function " + excerpt(text("function")) + " is unknown");
        auto const variables = number("dim");
        require(variables >= 1 && variables <= 1e4 && variables == std::floor(variables),
                "dim: must be a whole number from 1 to 10000");
        problems::functions::placement where{.rotation = rows_of(text("rotation_file"))};
        for (auto const& row : rows_of(text("shift_file")))
            where.shift.insert(where.shift.end(), row.begin(), row.end());
        suite.push_back({boost::to_upper_copy(text("problem")), detail::cec17_name(text), *function,
                         real::box(static_cast<std::size_t>(variables), number("lower"), number("upper")),
                         where});
        suite.back().task(); // checks the sizes
    });
    if (auto const means = folder / "published_means.csv"; exists(means))
        detail::for_each_named_row(means, [&](auto const& text, auto const& number) {
            auto const found = std::ranges::find(suite, detail::cec17_name(text), &cec17_task::name);
            if (found != suite.end()) found->published[text("algorithm")] = number("mean");
        });
    return suite;
}

/// Moves both optima of each pair by the same random offset, of up to 0.3 widths in each variable. Many lie
/// at the centre of the box, which flatters a search that drifts there. Those far from it stay: Schwefel's,
/// and its partner's in CI_LS.
inline std::vector<cec17_task> off_centre(std::vector<cec17_task> suite) {
    for (auto& [pair, name, function, space, where, published] : suite) {
        name += " moved";
        if (function.name == "schwefel" || pair == "CI_LS") continue;
        rng random(graft::detail::running_checksum(pair));
        where.shift.resize(space.size());
        for (std::size_t i = 0; i < space.size(); ++i)
            where.shift[i] += space.width(i) * 0.6 * (random.unit() - 0.5);
    }
    return suite;
}

} // namespace graft::io
