#pragma once

#include <graft/io/boolean/table_file.hpp>

namespace graft::io::boolean {

/// Every row is listed. Its inputs are a binary number whose lowest bit, the last column, is the first name
/// of
/// `.ilb`. Its outputs are in the order of `.ob`.
inline cgp::truth_table read_tt(std::string const& file, std::string_view text) {
    table_file const source(file, text);
    source.at(".type", [](auto const&) { throw bad_input(".type belongs in a PLA file"); });
    cgp::truth_table table(source.names());
    std::vector<bool> listed(table.rows());
    source.for_each_row([&, named = source.has(".ilb")](words const& line) {
        cube next(line, table.inputs(), table.outputs());
        next.allow("01", "01-");
        if (named) std::ranges::reverse(next.inputs);
        std::size_t row = 0;
        for (std::size_t i = 0; i < table.inputs(); ++i) row |= (next.inputs[i] == '1' ? 1U : 0U) << i;
        listed[row] = true;
        for (std::size_t i = 0; i < table.outputs(); ++i)
            if (next.outputs[i] != '-') set_once(table, row, i, next.outputs[i] == '1');
    });
    source.at_end([&] {
        if (auto const count = std::count(listed.begin(), listed.end(), true);
            std::cmp_less(count, table.rows()))
            throw bad_input("the table has only " + number_text(count) + " of its " +
                            counted(table.rows(), "row"));
    });
    return table;
}

} // namespace graft::io::boolean
