#pragma once

#include <graft/io/history/deck_template.hpp>
#include <graft/io/history/restart_output.hpp>
#include <graft/io/history/summary_output.hpp>
#include <graft/io/simulator/workplace.hpp>

namespace graft::io {

namespace history {

/// Runs Flow on one thread, and keeps Open MPI from starting a daemon and probing the network.
inline std::string run_flow(workplace const& place, std::vector<std::string> const& command) {
    return place.run(command, "",
                     {"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "OMPI_MCA_ess_singleton_isolated=1",
                      "OMPI_MCA_btl=self", "OMPI_MCA_pml=ob1"});
}

/// Simulates the deck at these values of its parameters, and gives the result for each observation.
inline std::vector<double> simulate_deck(std::string const& flow, deck_template const& deck,
                                         field_record const& record, std::span<double const> values,
                                         workplace const& place) {
    deck.write(place.folder(), values);
    run_flow(place,
             {flow, deck_files::stem + std::string(".DATA"), "--threads-per-process=1",
              "--enable-async-ecl-output=false", "--enable-terminal-output=false", "--output-mode=none"});

    auto const stem = place.folder() / deck_files::stem;
    restart_output const maps(stem, deck.outline(), record);
    std::optional<summary_output> series;
    std::vector<double> simulated;
    for (auto const& quantity : record.quantities) {
        if (quantity.is_map) {
            maps.sample(quantity, simulated);
        } else {
            if (!series) series.emplace(stem, deck.outline());
            series->sample(quantity, simulated);
        }
    }
    return simulated;
}

/// Such as "OPM Flow 2022.10".
inline std::string flow_name(std::string const& flow) {
    simulator_options const options{.timeout = 60};
    try {
        auto const said = run_flow(workplace(options), {flow, "--version"});
        auto const words = words_of(said, " \n");
        if (words.size() < 2 || words[0] != "flow")
            throw simulation_failure("its version is " + excerpt(said));
        return "OPM Flow " + printable(words[1]);
    } catch (simulation_failure const& fault) {
        throw bad_input("this needs OPM Flow (Debian's libopm-simulators-bin): " + std::string(fault.what()));
    }
}

} // namespace history

/// Whether the program `flow` is there, and is OPM's.
inline bool has_flow() {
    try {
        history::flow_name("flow");
        return true;
    } catch (bad_input const&) {
        return false;
    }
}

} // namespace graft::io
