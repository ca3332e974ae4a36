#pragma once

#include <graft/core/transfer_hooks.hpp>
#include <graft/transfer/archive.hpp>

#include <mutex>

/// From one task to another. A mapping reads a piece once a task, and may `fit` it afresh at each use.
namespace graft::transfer {

/// The task's space reads the piece. One that it cannot read stays in the archive, unused.
struct if_readable {
    template <text_space Space>
    std::optional<typename Space::genome> operator()(piece const& stored, Space const& space) const {
        try {
            return space.parse(stored.text);
        } catch (bad_input const&) {
            return std::nullopt;
        }
    }
};

/// The usual mapping: a space that has `adapt` also fits the piece to its task. Push remaps inputs by type,
/// and a box rescales.
struct by_space : if_readable {
    template <space Space>
    void fit([[maybe_unused]] typename Space::genome& genes, [[maybe_unused]] piece const& stored,
             [[maybe_unused]] Space const& space, [[maybe_unused]] rng& random) const {
        if constexpr (requires { space.adapt(genes, stored.signature, stored.at); })
            space.adapt(genes, stored.signature, stored.at);
        else if constexpr (graft::detail::has_adapt<Space>)
            space.adapt(genes, stored.signature, random);
    }
};

namespace detail {

/// Reads each piece when it is first wanted, on any thread, so that a task pays only for those it tries.
template <class Genome>
class readings {
public:
    explicit readings(std::size_t pieces = 0) : entries_(pieces) {}
    readings(readings const& other) : readings(other.entries_.size()) {}
    readings(readings&&) noexcept = default;
    readings& operator=(readings other) noexcept {
        entries_.swap(other.entries_);
        return *this;
    }
    ~readings() = default;

    std::optional<Genome> const& at(std::size_t index, auto const& read) const {
        auto& entry = entries_[index];
        std::call_once(entry.once, [&] { entry.genes = read(); });
        return entry.genes;
    }

private:
    struct slot {
        std::once_flag once;
        std::optional<Genome> genes;
    };
    mutable std::vector<slot> entries_;
};

} // namespace detail
} // namespace graft::transfer
