#include "../other_studies.hpp"

#include <graft/study/circuit_sequences.hpp>
#include <graft/study/multitask_cgp.hpp>

using namespace graft;

std::optional<study::results> cli::circuit_study(std::string const& name, study::scale const& size,
                                                 study::run_options const& options) {
    if (name == "logic9") return study::logic9(size, options);
    if (name == "shared-outputs") return study::shared_outputs(size, options);
    if (name == "circuit-sequences") return study::circuit_sequences(size, options);
    return {};
}
