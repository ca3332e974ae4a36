#pragma once

#include <graft/core/files.hpp>
#include <graft/core/keyed_lines.hpp>

/// A rule's formula in a file, in the format `graft rule 1`.
namespace graft::hyper {

inline void save_rule(std::filesystem::path const& path, std::string const& formula) {
    write_atomically(path, "graft rule 1\nrule: " + formula + '\n');
}

/// Lines without a key continue the formula.
inline std::string load_rule(std::filesystem::path const& path) {
    std::string formula;
    read_keyed_lines(read_file(path, 1), path.string(), "rule", [&](keyed_line const& line) {
        require(formula.empty() ? line.is("rule") : line.key.empty(), "a rule file has one key, 'rule'");
        formula += (formula.empty() ? "" : " ") + line.value;
    });
    if (formula.empty()) throw bad_input(path.string() + ": it holds no rule");
    return formula;
}

} // namespace graft::hyper
