#pragma once

#include "../commands.hpp"

namespace cli {

/// A study file: settings as `key: value`, and each method as flags of `graft synth`. See docs/studies.md.
struct study_file {
    struct method {
        std::string name;
        std::string place; ///< in the file
        synth_options options;
    };

    std::string name, description;
    std::optional<std::uint64_t> runs, first_seed;
    synth_options shared;
    std::vector<method> methods;
};

study_file read_study_file(std::string const& path);

} // namespace cli
