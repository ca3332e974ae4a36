#pragma once

#include <support/scratch_file.hpp>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace support {

/// What a shell command prints. Throws if it fails.
inline std::string output_of(std::string const& command) {
    scratch_file const output("", "command-output");
    auto const status = std::system(('(' + command + ") >'" + output.path.string() + "' 2>&1").c_str());
    std::ostringstream text;
    text << std::ifstream(output.path).rdbuf();
    if (status != 0) throw std::runtime_error(command + " failed: " + text.str());
    return text.str();
}

/// The verdict of ABC's `cec` on two .blif, .v or .pla files without don't-cares. It matches ports by name.
/// Throws if there is no verdict: ABC is missing, a file is unreadable, or the names differ.
inline bool proven_equivalent(std::filesystem::path const& circuit,
                              std::filesystem::path const& specification) {
    auto const said =
        output_of("berkeley-abc -s -c 'cec \"" + circuit.string() + "\" \"" + specification.string() + "\"'");
    if (said.find("Networks are equivalent") != std::string::npos) return true;
    if (said.find("Networks are NOT EQUIVALENT") != std::string::npos) return false;
    throw std::runtime_error("ABC gave no verdict: " + said);
}

} // namespace support
