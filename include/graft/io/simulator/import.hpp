#pragma once

#include <graft/io/number_table.hpp>
#include <graft/io/simulator/journal_text.hpp>

#include <numeric>

namespace graft::io::detail {

/// If `text` is a journal whose title no spreadsheet has changed, checks its sizes and cuts off a torn row.
inline void vet_journal(std::string const& file, std::string& text, journal_head wanted) {
    auto const title = text.substr(0, text.find('\n'));
    if (!title.starts_with(journal_mark) || !is_digit(title.back())) return;
    at_line(file, 1, [&] {
        auto const theirs = read_journal_title(title);
        require(theirs.objectives > 0, "the journal ends within its first generation; resume its run first");
        if (wanted.objectives == 0) wanted.objectives = theirs.objectives;
        if (theirs.sizes() != wanted.sizes())
            throw bad_input("the journal has " + theirs.sizes() + ", but this run has " + wanted.sizes());
    });
    if (!text.ends_with("ok")) text.resize(text.rfind('\n') + 1);
}

/// The columns in the order of `head`: by name if they have a journal's names, and else as they stand.
inline std::vector<std::size_t> column_order(number_table const& table, journal_head const& head) {
    std::vector<std::size_t> order;
    for (auto const& name : head.column_names())
        if (auto const column = table.column(name)) order.push_back(*column);
    if (order.size() == table.width()) return order;
    order.resize(table.width());
    std::iota(order.begin(), order.end(), std::size_t{0});
    return order;
}

inline bool names_remarks(std::string_view name) {
    constexpr std::array words{"status", "remark", "remarks", "note", "notes", "comment", "comments"};
    return std::ranges::any_of(words, [&](std::string_view word) { return spells(name, word); });
}

/// A row that lacks an output is an evaluation that failed, and is left out.
inline simulations read_as_table(std::string const& file, std::string_view text, journal_head head) {
    auto const table = parse_numbers(file, text, {true, names_remarks});
    auto const outputs = std::max<std::size_t>(head.objectives, 1) + head.constraints + head.extras;
    auto const width = head.variables + outputs;
    if (table.width() < width || (table.width() > width && head.objectives != 0))
        throw bad_input(place(file, table.lines[0]) + ": the rows have " + number_text(table.width()) +
                        " columns, but " + number_text(head.variables) + " for variables and then " +
                        (head.objectives == 0 ? "at least " : "") + number_text(outputs) +
                        " for outputs are needed");
    head.objectives = table.width() - head.variables - head.constraints - head.extras;
    auto const order = column_order(table, head);

    simulations found;
    auto const is_gap = [](double value) { return std::isnan(value); };
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        std::vector<double> x;
        simulation result;
        for (auto const c : order)
            (x.size() < head.variables ? x : result.outputs).push_back(table.rows[row][c]);
        if (std::ranges::any_of(x, is_gap))
            throw bad_input(place(file, table.lines[row]) + ": a variable is empty or not a finite number");
        if (std::ranges::none_of(result.outputs, is_gap)) found.emplace(std::move(x), std::move(result));
    }
    return found;
}

/// The successes in a file, of which there must be one. The first row for a point counts.
inline simulations read_evaluations(std::filesystem::path const& path, journal_head const& wanted) {
    auto const file = path.string();
    auto text = read_text(path);
    vet_journal(file, text, wanted);
    auto found = read_as_table(file, text, wanted);
    if (found.empty()) throw bad_input(place(file, 1) + ": no row has all its outputs");
    return found;
}

} // namespace graft::io::detail
