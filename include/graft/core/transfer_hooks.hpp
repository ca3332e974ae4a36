#pragma once

#include <graft/core/proposer.hpp>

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
    /// For each genome. One that is given a ticket counts as a transfer, and is credited without a parent.
    std::span<std::optional<std::size_t>> tickets{};

    /// The run's proposer, if it is a `Proposer`; else null.
    template <class Proposer>
    Proposer* proposer() const {
        auto const* found = std::any_cast<Proposer*>(&proposer_address);
        return found ? *found : nullptr;
    }
};

enum class gift : std::uint8_t { nothing, child, move, donor, genes };

/// Where a task stands as a child is bred.
struct moment {
    std::uint64_t generation = 1;
    std::uint64_t stagnation = 0; ///< the generations since the best improved
    std::size_t slot = 0;         ///< of the child
};

/// `offer(offering&) const` runs before each variation, on several threads. It takes at most one of the
/// ways to contribute. The ticket is the policy's own name for what it gave, and comes back in
/// `credit`.
template <space Space>
class offering {
public:
    using genome = typename Space::genome;
    using move_type = typename detail::move_of<Space>::type;

    offering(Space const& target, genome const& selected, genome& child, moment when, rng stream)
        : space(target), parent(selected), now(when), random(stream), child_(child) {}

    Space const& space;
    genome const& parent; ///< the best genome so far, if the proposer has no parents
    moment now;
    rng random; ///< transfer's own stream: drawing from it changes nothing else

    /// Replaces variation: returns the child, a copy of the parent, for the policy to change.
    genome& make_child(std::size_t ticket) {
        given_ = {ticket, gift::child};
        return child_ = parent;
    }
    /// The same without the copy, for a space that has a type `move`. The move must keep the parent valid.
    void give_move(std::size_t ticket, move_type move) { given_ = {ticket, gift::move, {}, std::move(move)}; }
    /// Turns a move that was given into the child.
    void make_move() {
        if (given_.kind != gift::move) return;
        given_.move.apply(child_ = parent);
        given_.kind = gift::child;
    }
    /// Gives the proposer a genome to breed from.
    void give_donor(std::size_t ticket, genome donor) { given_ = {ticket, gift::donor, std::move(donor)}; }
    /// After `make_child`: the proposer breeds from that genome, in place of its being the child.
    void breed_from_child() {
        make_move();
        if (given_.kind == gift::child) given_ = {given_.ticket, gift::donor, std::move(child_)};
    }
    /// Gives variation a sequence to draw new genes from.
    void give_genes(std::size_t ticket, genome genes) { given_ = {ticket, gift::genes, std::move(genes)}; }
    /// Gives nothing, but has the child credited: the measure that transfer must beat.
    void watch() { given_ = {0, gift::nothing}; }

    struct contribution {
        std::optional<std::size_t> ticket{};
        gift kind = gift::nothing;
        genome genes{}; ///< the donor, or the source of genes
        move_type move{};
    };
    contribution& given() { return given_; }

private:
    genome& child_;

    contribution given_;
};

/// `credit(outcome const&)` runs after survival, in slot order, for each candidate with a ticket. `learn()`
/// follows the last of a generation.
struct outcome {
    std::size_t ticket;
    std::uint64_t generation;
    std::size_t slot;
    /// On the same cases as the child's. Empty in the first generation, and under down-sampling if the policy
    /// does not compare parents.
    std::span<double const> parent_errors;
    std::span<double const> child_errors;
    double total = 0;      ///< of the child
    bool improved = false; ///< the child's total error is known to be better than the parent's
    bool survived = false;
    /// Its total is in the best hundredth of its generation, without a tie at the cut (unless those tied
    /// solve the task), and it is not known to be no better than its parent.
    bool leads = false;
    bool transferred = true; ///< false if the child was only watched

    bool passes_more_cases() const {
        return !parent_errors.empty() &&
               std::ranges::count(child_errors, 0.0) > std::ranges::count(parent_errors, 0.0);
    }
};

/// `harvest(harvesting const&)` runs when a task ends, and every `harvest_interval` generations if the policy
/// has such a member. Side by side, it also runs after each generation for each of the other tasks.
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
    bool own = true; ///< false for a task that runs beside the policy's own
    std::uint64_t generation = 0;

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
    static_assert(!has_learn<T> || requires(T& t) { t.learn(); }, "graft: the hook must be learn()");
    return true;
}

/// Whether a policy's credit looks at parents' errors, which under down-sampling costs their rescoring.
template <class Policy>
bool compares_parents([[maybe_unused]] Policy const& policy) {
    if constexpr (has_compares_parents<Policy>)
        return policy.compares_parents();
    else
        return has_credit<Policy>;
}

template <class Policy>
std::uint64_t harvest_interval([[maybe_unused]] Policy const& policy) {
    if constexpr (has_harvest_interval<Policy>)
        return policy.harvest_interval;
    else
        return 0;
}

} // namespace detail
} // namespace graft
