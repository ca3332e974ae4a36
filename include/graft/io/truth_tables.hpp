#pragma once

#include <graft/io/boolean/blif.hpp>
#include <graft/io/boolean/pla.hpp>
#include <graft/io/boolean/plu.hpp>
#include <graft/io/boolean/tt.hpp>
#include <graft/io/text_file.hpp>

#include <boost/algorithm/string/replace.hpp>

namespace graft::io {

/// Reads a .plu, .pla, .tt or .blif file, which may be gzipped. The table is named after the file.
inline cgp::truth_table read_truth_table(std::filesystem::path const& path) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    auto const unzipped = detail::without_gz(path).filename();
    for (auto const& [extension, read] : {std::pair(".plu", &boolean::read_plu),
                                          {".pla", &boolean::read_pla},
                                          {".tt", &boolean::read_tt},
                                          {".blif", &boolean::read_blif}}) {
        if (!detail::spells(unzipped.extension().string(), extension)) continue;
        auto table = read(path.string(), boost::replace_all_copy(read_text(path), no_break_space, " "));
        table.rename(unzipped.stem().string());
        return table;
    }
    throw bad_input(path.string() +
                    ": the name of a truth table's file must end in .plu, .pla, .tt or .blif");
}

} // namespace graft::io
