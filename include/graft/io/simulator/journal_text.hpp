#pragma once

#include <graft/core/numbers.hpp>
#include <graft/io/csv.hpp>

#include <cmath>
#include <map>
#include <span>
#include <sstream>

namespace graft::io::detail {

/// What came of simulating a point: outputs, or else the cause of the failure.
struct simulation {
    std::vector<double> outputs;
    std::string failure;

    bool failed() const { return outputs.empty(); }
};

using simulations = std::map<std::vector<double>, simulation>;

/// What a journal's first line says. A count of 0 variables or objectives is not known yet.
struct journal_head {
    std::size_t variables = 0, objectives = 0, constraints = 0, extras = 0;
    std::uint64_t identity = 0;

    std::size_t outputs() const { return objectives + constraints + extras; }
    bool operator==(journal_head const&) const = default;

    std::string sizes() const {
        return "variables " + number_text(variables) + " objectives " + number_text(objectives) +
               " constraints " + number_text(constraints) + " extras " + number_text(extras);
    }

    std::vector<std::string> column_names() const {
        std::vector<std::string> names;
        for (auto const& [letter, count] :
             {std::pair{'x', variables}, {'f', objectives}, {'g', constraints}, {'e', extras}})
            for (std::size_t i = 1; i <= count; ++i) names.push_back(letter + number_text(i));
        return names;
    }
};

inline constexpr std::string_view journal_mark = "# graft journal ";
inline constexpr std::string_view journal_version = "1";

inline std::string journal_title(journal_head const& head) {
    return std::string(journal_mark).append(journal_version) + ' ' + head.sizes() + " identity " +
           number_text(head.identity);
}

inline std::string journal_row(journal_head const& head, std::span<double const> x,
                               simulation const& result) {
    std::string row;
    for (auto const value : x) row += number_text(value) + ',';
    for (auto const value : result.outputs) row += number_text(value) + ',';
    if (!result.failed()) return row + "ok\n";
    auto cause = result.failure;
    std::ranges::replace(cause, '"', '\'');
    return row + std::string(head.outputs(), ',') + "\"failed: " + cause + "\"\n";
}

inline std::string journal_text(journal_head const& head, simulations const& known) {
    auto text = journal_title(head) + '\n';
    for (auto const& name : head.column_names()) text += name + ',';
    text += "status\n";
    for (auto const& [x, result] : known) text += journal_row(head, x, result);
    return text;
}

inline journal_head read_journal_title(std::string_view line) {
    require(line.starts_with(journal_mark), "is no journal of graft's; name a new file, and import this one");
    std::istringstream words{std::string(line.substr(journal_mark.size()))};
    std::string word;
    words >> word;
    if (word != journal_version)
        throw bad_input("the journal has format " + excerpt(word) + ", which this graft cannot read");
    auto const next_number = [&] {
        words >> word >> word;
        return number_in<std::uint64_t>(word).value_or(0);
    };
    journal_head const head{next_number(), next_number(), next_number(), next_number(), next_number()};
    require(line == journal_title(head),
            "another program has changed the journal; name a new file, and import this one");
    for (auto const count : {head.variables, head.objectives, head.constraints, head.extras})
        limits::columns.check(count);
    return head;
}

inline std::pair<std::vector<double>, simulation> read_journal_row(journal_head const& head,
                                                                   std::string_view line) {
    std::vector<cell> cells;
    require(take_record(line, {}, cells) && cells.size() > head.variables, "the row is damaged");
    constexpr std::string_view failed = "failed: ";
    auto const status = cells.back().text;
    require(status == "ok" || status.starts_with(failed), "the row's status is neither ok nor failed");
    cells.resize(status == "ok" ? cells.size() - 1 : head.variables);
    std::vector<double> numbers;
    for (auto const& c : cells) {
        auto const number = number_in<double>(c.text);
        if (!number || !std::isfinite(*number)) throw bad_input(excerpt(c.text) + " is not a number");
        numbers.push_back(*number);
    }
    std::vector<double> outputs(numbers.begin() + static_cast<std::ptrdiff_t>(head.variables), numbers.end());
    numbers.resize(head.variables);
    if (status != "ok") return {numbers, {{}, std::string(status.substr(failed.size()))}};
    require(head.objectives == 0 ? outputs.size() > head.outputs() : outputs.size() == head.outputs(),
            "the row has the wrong number of cells");
    return {numbers, {outputs, {}}};
}

/// Reads the text of a journal that is not empty. A last row without a line end was torn, and is left out.
inline std::pair<journal_head, simulations> read_journal(std::string const& file, std::string_view text) {
    auto const head = at_line(file, 1, [&] { return read_journal_title(text.substr(0, text.find('\n'))); });
    simulations known;
    for_each_line(file, text.substr(0, text.rfind('\n') + 1), [&](std::string_view line, std::size_t number) {
        if (number > 2 && !line.empty()) known.insert(read_journal_row(head, line));
    });
    return {head, std::move(known)};
}

} // namespace graft::io::detail
