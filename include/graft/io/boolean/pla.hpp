#pragma once

#include <graft/io/boolean/table_file.hpp>

namespace graft::io::boolean {

/// What the cubes of a PLA file say about 64 rows of an output.
struct pla_sets {
    std::uint64_t on = 0, off = 0, dont_care = 0;
};

/// Which sets the file lists besides the on-set.
struct pla_type {
    bool lists_dont_cares = true, lists_zeros = false;

    static pla_type in(statement const& given) {
        auto const name = given.arguments.size() == 1 ? detail::lowered(given.arguments[0]) : "";
        require(is_one_of(name, {"f", "fd", "fr", "fdr"}), ".type must be f, fd, fr or fdr");
        return {name.starts_with("fd"), name.ends_with('r')};
    }

    /// The set that an output's symbol adds its cube to, if any.
    std::uint64_t pla_sets::* set_of(char symbol) const {
        if (symbol == '1' || symbol == '4') return &pla_sets::on;
        if (lists_zeros && (symbol == '0' || symbol == '3')) return &pla_sets::off;
        if (lists_dont_cares && (symbol == '-' || symbol == '2')) return &pla_sets::dont_care;
        return nullptr;
    }
};

/// Espresso's format. A row in no set is 0, or a don't-care if the type lists the zeros. A row that is both 1
/// and a don't-care is a don't-care.
inline cgp::truth_table read_pla(std::string const& file, std::string_view text) {
    table_file const source(file, text);
    pla_type type;
    source.at(".type", [&](statement const& given) { type = pla_type::in(given); });
    cgp::truth_table table(source.names());
    std::vector<std::vector<pla_sets>> columns(table.outputs(), std::vector<pla_sets>(table.words()));

    source.for_each_row([&](words const& line) {
        cube const next(line, table.inputs(), table.outputs());
        next.allow("01-2", "01-~234");
        for (std::size_t i = 0; i < table.outputs(); ++i) {
            auto const set = type.set_of(next.outputs[i]);
            if (set == nullptr) continue;
            for_each_match(next.inputs, [&](std::size_t word, std::uint64_t rows) {
                auto& sets = columns[i][word];
                sets.*set |= rows;
                if ((sets.off & (sets.on | sets.dont_care)) != 0)
                    throw bad_input("the same inputs make " + excerpt(table.names().outputs[i]) +
                                    " both 0 and " + ((sets.off & sets.on) != 0 ? "1" : "a don't-care"));
            });
        }
    });

    constexpr auto all = ~std::uint64_t{0};
    for (std::size_t i = 0; i < table.outputs(); ++i)
        for (std::size_t word = 0; word < table.words(); ++word) {
            auto const [on, off, dont_care] = columns[i][word];
            table.set_word(word, i, all, on, (type.lists_zeros ? on | off : all) & ~dont_care);
        }
    return table;
}

} // namespace graft::io::boolean
