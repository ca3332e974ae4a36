#pragma once

#include <graft/io/boolean/table_file.hpp>

namespace graft::io::boolean {

inline std::vector<std::uint32_t> plu_numbers(words const& line, cgp::truth_table const& table) {
    if (line.size() != table.inputs() + table.outputs())
        throw bad_input("the line has " + counted(line.size(), "number") + " for " +
                        counted(table.inputs(), "input") + " and " + counted(table.outputs(), "output"));
    std::vector<std::uint32_t> numbers;
    for (auto const word : line) {
        auto const number = number_in<std::uint32_t>(word);
        if (!number) throw bad_input(excerpt(word) + " is not a decimal number from 0 to 4294967295");
        numbers.push_back(*number);
    }
    return numbers;
}

/// A line has a number for each input and output, and bit k of them all is a row. Other rows are don't-cares.
inline cgp::truth_table read_plu(std::string const& file, std::string_view text) {
    table_file const source(file, text);
    source.at(".type", [](auto const&) { throw bad_input(".type belongs in a PLA file"); });
    cgp::truth_table table(source.names());

    // A file may pack 16, 8 or fewer rows into a line. The zeros above them are not copies of row 0.
    std::uint32_t used = 1;
    source.for_each_row([&](words const& line) {
        for (auto const number : plu_numbers(line, table)) used |= number;
    });
    auto const rows_in_line = std::min(table.rows(), std::bit_ceil<std::size_t>(std::bit_width(used)));

    source.for_each_row([&](words const& line) {
        auto const numbers = plu_numbers(line, table);
        for (std::size_t bit = 0; bit < rows_in_line; ++bit) {
            std::size_t row = 0;
            for (std::size_t i = 0; i < table.inputs(); ++i) row |= (numbers[i] >> bit & 1U) << i;
            for (std::size_t i = 0; i < table.outputs(); ++i)
                set_once(table, row, i, (numbers[table.inputs() + i] >> bit & 1U) != 0);
        }
    });
    return table;
}

} // namespace graft::io::boolean
