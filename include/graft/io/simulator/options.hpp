#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace graft::io {

/// From a model, it costs that one attempt. From a simulator, it says that a whole generation has failed.
struct simulation_failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A point at which every attempt has failed.
struct failed_evaluation {
    std::vector<double> x;
    std::string message;          ///< one line, from the last attempt
    std::filesystem::path folder; ///< of that attempt, if it was kept
};

/// A model's outputs are its objectives, then its constraints, then its extras.
struct simulator_options {
    std::optional<std::size_t> objectives; ///< if not given, see `simulator::discover`
    std::size_t constraints = 0;           ///< each is satisfied at or below 0
    std::size_t extras = 0;                ///< only recorded
    std::optional<double> timeout;         ///< seconds for all the programs of one attempt
    std::size_t retries = 1;               ///< further attempts after a failed one
    std::filesystem::path journal;         ///< none if empty
    std::filesystem::path folder;          ///< holds the attempts' folders; the temporary one if empty
    std::string identity;                  ///< whatever decides the outputs; a journal must match it
    std::atomic<bool> const* interrupt = nullptr;
    std::function<void(failed_evaluation const&)> on_failure; ///< never called twice at once
    std::optional<std::size_t> variables;                     ///< if not given, the first point tells
    std::size_t kept_folders = 3;                             ///< of the first failed evaluations
    std::size_t most_output = std::size_t{64} << 20U;         ///< bytes that one program may print
};

} // namespace graft::io
