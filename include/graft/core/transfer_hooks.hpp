#pragma once

#include <graft/core/task.hpp>

#include <any>
#include <optional>

namespace graft {

/// `seed(seeding&)` runs once, before the first generation is scored.
template <space Space>
struct seeding {
    std::string_view task;
    Space const& space;
    std::span<typename Space::genome> genomes; ///< the first population, which the hook may overwrite
    rng& random;
    std::any proposer_address;

    /// The run's proposer, if it is a `Proposer`; else null.
    template <class Proposer>
    Proposer* proposer() const {
        auto const* found = std::any_cast<Proposer*>(&proposer_address);
        return found ? *found : nullptr;
    }
};

/// `offer(offering&) const` runs before each variation, on several threads. It takes at most one of the
/// three ways to contribute. The ticket is the policy's own name for what it gave, and comes back in
/// `credit`.
template <space Space>
class offering {
public:
    using genome = typename Space::genome;

    offering(Space const& target, genome const& selected, genome& child, std::uint64_t number, rng stream)
        : space(target), parent(selected), generation(number), random(stream), child_(child) {}

    Space const& space;
    genome const& parent; ///< the best genome so far, if the proposer has no parents
    std::uint64_t generation;
    rng random; ///< transfer's own stream: drawing from it changes nothing else

    /// Replaces variation: returns the child, a copy of the parent, for the policy to change.
    genome& make_child(std::size_t ticket) {
        given_ = {ticket, nullptr, nullptr};
        return child_ = parent;
    }
    /// Gives the proposer a genome to breed from.
    void give_donor(std::size_t ticket, genome donor) {
        given_ = {ticket, &(donor_ = std::move(donor)), nullptr};
    }
    /// Gives variation a sequence to draw new genes from. It is not copied, so it must outlive the
    /// generation.
    void give_genes(std::size_t ticket, genome const& genes) { given_ = {ticket, nullptr, &genes}; }
    void give_genes(std::size_t ticket, genome const&& genes) = delete;

    struct contribution {
        std::optional<std::size_t> ticket;
        genome* donor = nullptr;
        genome const* genes = nullptr;
        bool is_child() const { return ticket && !donor && !genes; }
    };
    contribution const& given() const { return given_; }

private:
    genome& child_;
    genome donor_{};
    contribution given_;
};

/// `credit(outcome const&)` runs after survival, in slot order, for each candidate with a ticket.
struct outcome {
    std::size_t ticket;
    std::uint64_t generation;
    std::size_t slot;
    std::span<double const> parent_errors; ///< on the same cases as the child's
    std::span<double const> child_errors;
    bool improved; ///< the child's total error is better than the parent's
    bool survived;

    bool passes_more_cases() const {
        return std::ranges::count(child_errors, 0.0) > std::ranges::count(parent_errors, 0.0);
    }
};

/// `harvest(harvesting const&)` runs when a task ends, and every `harvest_interval` generations if the policy
/// has such a member.
template <space Space>
struct harvesting {
    std::string_view task;
    Space const& space;
    population<typename Space::genome> const& survivors;
    typename Space::genome const& best; ///< refined (for Push, simplified) once the task has ended
    bool solved;
    bool ended;
    rng& random;
    std::any proposer_address;

    /// The run's proposer, if it is a `Proposer`; else null.
    template <class Proposer>
    Proposer const* proposer() const {
        auto const* found = std::any_cast<Proposer*>(&proposer_address);
        return found ? *found : nullptr;
    }
};

namespace transfer {
/// The control: every task starts afresh.
struct none {};
} // namespace transfer

namespace detail {

template <class T, class Space>
consteval bool check_transfer_policy() {
    static_assert(std::same_as<T, transfer::none> || has_seed<T> || has_offer<T> || has_credit<T> ||
                      has_harvest<T>,
                  "graft: a transfer policy needs at least one of seed, offer, credit and harvest");
    static_assert(
        !has_seed<T> || requires(T& t, seeding<Space>& s) { t.seed(s); },
        "graft: the hook must be seed(seeding<Space>&)");
    static_assert(
        !has_offer<T> || requires(T const& t, offering<Space>& o) { t.offer(o); },
        "graft: the hook must be offer(offering<Space>&) const");
    static_assert(
        !has_credit<T> || requires(T& t, outcome const& o) { t.credit(o); },
        "graft: the hook must be credit(outcome const&)");
    static_assert(
        !has_harvest<T> || requires(T& t, harvesting<Space> const& h) { t.harvest(h); },
        "graft: the hook must be harvest(harvesting<Space> const&)");
    return true;
}

} // namespace detail
} // namespace graft
