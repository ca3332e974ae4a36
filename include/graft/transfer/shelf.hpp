#pragma once

#include <graft/transfer/archive.hpp>

#include <string_view>

namespace graft::transfer {

/// The pieces that a task can choose from: the archive's, then those of the tasks that run beside it.
struct shelf {
    std::span<piece const> stored;
    std::span<piece const> live{};
    std::string_view task{};
    std::string_view signature{}; ///< of the task, where its space has one

    std::size_t size() const { return stored.size() + live.size(); }
    piece const& operator[](std::size_t i) const {
        return i < stored.size() ? stored[i] : live[i - stored.size()];
    }
};

} // namespace graft::transfer
