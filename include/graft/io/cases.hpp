#pragma once

#include <graft/io/conversion.hpp>
#include <graft/io/csv_sheet.hpp>
#include <graft/io/inference.hpp>
#include <graft/io/json_sheet.hpp>

namespace graft::io {

/// What a file of cases may leave open. The reader refuses to guess either.
struct case_format {
    std::optional<signature> types; ///< `--types`
    std::optional<bool> escapes;    ///< `--escapes`: whether backslash and `n` in a CSV cell is a newline
};

/// The cases of several files of one task.
struct case_files {
    signature types; ///< as given or inferred, and split as the files' columns are
    std::vector<std::vector<push::example>> cases;
};

struct train_and_test {
    signature types;
    std::vector<push::example> train;
    std::vector<push::example> test;
};

namespace detail {

inline bool is_json_lines(std::filesystem::path const& path, std::string_view text) {
    auto const unzipped = without_gz(path);
    auto const first = text.find_first_not_of(" \t\n");
    return first == std::string_view::npos || text[first] == '{' ||
           lowered(unzipped.extension().string()).find("json") != std::string::npos;
}

inline sheet read_sheet(std::filesystem::path const& path) {
    auto text = read_text(path);
    auto cases = is_json_lines(path, text) ? json_sheet(path.string(), text)
                                           : csv_sheet(path.string(), std::move(text));
    if (cases.size() == 0) throw bad_input(cases.file + ": the file holds no cases");
    return cases;
}

/// The types that a user gave, checked against a file's columns and put in their order.
inline signature match_types(signature const& given, sheet const& cases) {
    auto const& [columns, inputs] = cases.roles;
    auto listed = given.inputs;
    listed.insert(listed.end(), given.outputs.begin(), given.outputs.end());
    if (listed.size() != columns.size() || (!given.in_column_order && given.inputs.size() != inputs))
        throw bad_input(cases.file + ": --types '" + to_string(given) + "' does not match the columns " +
                        to_string(cases.roles));

    signature types;
    for (std::size_t c = 0; c < columns.size(); ++c) {
        auto const stands_before = [&](column const& other) { return other.position < columns[c].position; };
        auto const t = listed[given.in_column_order
                                  ? static_cast<std::size_t>(std::ranges::count_if(columns, stands_before))
                                  : c];
        if (t > push::type::vector_string && (t != push::type::printed || c < inputs))
            throw bad_input(cases.file + ": --types gives " + printable(columns[c].name) +
                            " a type that it cannot have");
        (c < inputs ? types.inputs : types.outputs).push_back(t);
    }
    return types;
}

/// Spreadsheets pad a file with rows of separators, which in a file of strings read like cases.
inline void check_last_row(sheet const& cases, signature const& types) {
    auto const last = cases.size() - 1;
    if (cases.is_bare(last) && std::ranges::all_of(types.inputs, is_text) &&
        std::ranges::all_of(types.outputs, is_text))
        throw bad_input(place(cases.file, cases.lines[last]) +
                        ": the last row is blank, so it may be padding or a case of blank strings; "
                        "remove it, or keep it with --types '" +
                        to_string(types) + "'");
}

} // namespace detail

/// Reads files of one task, each CSV or JSON Lines and gzipped or not. They settle their types together.
inline case_files read_case_files(std::vector<std::filesystem::path> const& paths,
                                  case_format const& format = {}) {
    require(!paths.empty(), "there is no file of cases to read");
    std::vector<detail::sheet> sheets;
    for (auto const& path : paths) {
        auto const& added = sheets.emplace_back(detail::read_sheet(path));
        if (auto const& first = sheets.front(); !agree(first.roles, added.roles))
            throw bad_input(added.file + ": the columns are " + to_string(added.roles) + ", but those of " +
                            first.file + " are " + to_string(first.roles));
    }
    case_files result{format.types ? match_types(*format.types, sheets.front()) : detail::infer_types(sheets),
                      {}};
    for (auto& cases : sheets) {
        if (!format.types) check_last_row(cases, result.types);
        if (result.cases.emplace_back(take_cases(cases, result.types, format.escapes)).empty())
            throw bad_input(cases.file + ": the file holds no cases");
    }
    return result;
}

/// Reads one file of cases. All values of a column have the same alternative of `push::value`.
inline std::vector<push::example> read_cases(std::filesystem::path const& path,
                                             case_format const& format = {}) {
    return std::move(read_case_files({path}, format).cases[0]);
}

/// Reads a training file and its test file, so that each helps to settle the types of the other.
inline train_and_test read_train_and_test(std::filesystem::path const& train,
                                          std::filesystem::path const& test, case_format const& format = {}) {
    auto files = read_case_files({train, test}, format);
    return {std::move(files.types), std::move(files.cases[0]), std::move(files.cases[1])};
}

} // namespace graft::io
