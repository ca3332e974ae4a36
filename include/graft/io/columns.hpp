#pragma once

#include <graft/io/text.hpp>

#include <charconv>
#include <map>
#include <optional>
#include <vector>

namespace graft::io::detail {

/// A column that holds an input or an output.
struct column {
    std::string name;
    std::size_t position = 0; ///< in the header
};

/// The columns of a file of cases: the inputs in order, then the outputs.
struct layout {
    std::vector<column> columns;
    std::size_t inputs = 0;
};

/// The 2 of `input2`, `Input_2` or `input 2`, given the stem `input`. The stem alone is number 1.
inline std::optional<std::size_t> number_after(std::string_view stem, std::string_view name) {
    if (!spells(name.substr(0, stem.size()), stem)) return {};
    name.remove_prefix(stem.size());
    if (name.empty()) return 1;
    if (name.find_first_of("_- .") == 0) name.remove_prefix(1);
    std::size_t number = 0;
    auto const [end, fault] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (fault != std::errc{} || end != name.data() + name.size()) return {};
    return number;
}

inline bool is_standard_name(std::string_view name) {
    return number_after("input", name) || number_after("output", name);
}

/// The columns named `stem` and a number, which runs from 0 or 1 without a gap.
inline std::vector<column> numbered(std::string const& stem, std::vector<std::string> const& names) {
    std::map<std::size_t, column> found;
    for (std::size_t i = 0; i < names.size(); ++i) {
        auto const number = number_after(stem, names[i]);
        if (number && !found.emplace(*number, column{names[i], i}).second)
            throw bad_input("two columns are " + stem + std::to_string(*number));
    }
    std::vector<column> columns;
    std::size_t next = found.contains(0) ? 0 : 1;
    for (auto const& [number, c] : found) {
        if (number != next) throw bad_input("there is " + c.name + " but no " + stem + std::to_string(next));
        columns.push_back(c);
        ++next;
    }
    return columns;
}

/// A further column, such as an id or a note, is ignored, unless it looks like a mistyped `input2`.
inline void check_ignorable(column const& c) {
    auto const name = lowered(c.name);
    if (name.starts_with("input") || name.starts_with("output") || (!name.empty() && is_digit(name.back())))
        throw bad_input("cannot tell if the column " + excerpt(c.name) +
                        " is an input or an output; name it like input2 or output2, or remove it");
}

/// Gives columns their roles. Where no name says otherwise, the last is the output and the rest are inputs.
inline layout lay_out(std::vector<std::string> const& names) {
    auto inputs = numbered("input", names);
    auto outputs = numbered("output", names);
    std::vector<column> others;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (!is_standard_name(names[i])) others.push_back({names[i], i});

    if (outputs.empty()) {
        require(!others.empty() && others.back().position + 1 == names.size(), "there is no column output1");
        outputs.push_back(others.back());
        others.pop_back();
    }
    if (inputs.empty()) inputs.swap(others);
    require(!inputs.empty(), "there is no column input1");
    std::ranges::for_each(others, check_ignorable);

    layout result{inputs, inputs.size()};
    result.columns.insert(result.columns.end(), outputs.begin(), outputs.end());
    for (auto const& c : result.columns)
        if (c.name.empty()) throw bad_input("column " + std::to_string(c.position + 1) + " has no name");
    return result;
}

/// Whether two files hold the same task, as far as their headers show.
inline bool agree(layout const& a, layout const& b) {
    return a.inputs == b.inputs && std::ranges::equal(a.columns, b.columns, [](auto const& x, auto const& y) {
               return is_standard_name(x.name) || is_standard_name(y.name) ||
                      lowered(x.name) == lowered(y.name);
           });
}

inline std::string to_string(layout const& roles) {
    std::string text;
    for (std::size_t i = 0; i < roles.columns.size(); ++i) {
        if (i > 0) text += i == roles.inputs ? "->" : ",";
        text += roles.columns[i].name;
    }
    return printable(text, 100);
}

} // namespace graft::io::detail
