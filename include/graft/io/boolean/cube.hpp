#pragma once

#include <graft/cgp/truth_table.hpp>
#include <graft/io/boolean/statements.hpp>

namespace graft::io::boolean {

/// "1 row", "2 rows".
inline std::string counted(std::size_t count, std::string const& thing) {
    return number_text(count) + ' ' + thing + (count == 1 ? "" : "s");
}

/// A row of a PLA, TT or BLIF file: a symbol for each input and output.
struct cube {
    std::string inputs, outputs;

    /// The row may be parted anywhere, but if it is, then also where the outputs start.
    cube(words const& parts, std::size_t input_count, std::size_t output_count) {
        bool parted_well = parts.size() == 1;
        for (auto const part : parts) {
            parted_well = parted_well || inputs.size() == input_count;
            inputs += part;
        }
        if (inputs.size() != input_count + output_count || !parted_well) {
            std::string row;
            for (auto const part : parts) row.append(row.empty() ? "" : " ").append(part);
            throw bad_input(excerpt(row) + " is not a row of " + counted(input_count, "input") + " and " +
                            counted(output_count, "output"));
        }
        outputs = inputs.substr(input_count);
        inputs.resize(input_count);
    }

    void allow(std::string const& in_inputs, std::string const& in_outputs) const {
        auto const check = [](char const* side, std::string const& symbols, std::string const& allowed) {
            if (symbols.find_first_not_of(allowed) != std::string::npos)
                throw bad_input(side + excerpt(symbols) + " has a symbol that is not in " + excerpt(allowed));
        };
        check("the input part ", inputs, in_inputs);
        check("the output part ", outputs, in_outputs);
    }
};

/// Calls `action(word, rows)` for each word of a table's column that has rows which match a pattern like
/// `1-0`.
template <class Action>
void for_each_match(std::string_view pattern, Action const& action) {
    constexpr std::size_t inputs_in_word = 6;
    auto rows = ~std::uint64_t{0};
    std::size_t first = 0, free = 0;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        bool const fixed = pattern[i] == '0' || pattern[i] == '1';
        if (i < inputs_in_word) {
            auto const ones = cgp::truth_table::input_word(i, 0);
            if (fixed) rows &= pattern[i] == '1' ? ones : ~ones;
        } else if (pattern[i] != '0') {
            (fixed ? first : free) |= std::size_t{1} << (i - inputs_in_word);
        }
    }
    for (auto subset = free;; subset = (subset - 1) & free) {
        action(first | subset, rows);
        if (subset == 0) return;
    }
}

} // namespace graft::io::boolean
