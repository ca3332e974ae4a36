#pragma once

#include <graft/core/error.hpp>
#include <graft/core/random.hpp>
#include <graft/core/task.hpp>

namespace graft::detail {

/// Chooses the cases that a generation is scored on: all of them, or a fresh random sample.
class case_sampler {
public:
    case_sampler(std::size_t cases, std::size_t sample)
        : all_(first_cases(cases)), sample_(first_cases(sample)) {
        require(cases > 0, "the problem has no cases");
    }

    bool samples() const { return sample_.size() < all_.size(); }
    std::span<case_id const> all() const { return all_; }
    std::span<case_id const> current() const { return sample_; }

    /// Knuth's selection sampling: every subset is equally likely, and comes out in order.
    void redraw(rng random) {
        for (std::size_t taken = 0, next = 0; taken < sample_.size(); ++next)
            if (random.below(all_.size() - next) < sample_.size() - taken) sample_[taken++] = all_[next];
    }

    /// How many of a generation's best are checked on all cases: as many as a twentieth of its cost buys.
    std::size_t most_checks(std::size_t children) const {
        return samples() ? std::max<std::size_t>(children * sample_.size() / (20 * all_.size()), 1) : 0;
    }

    /// The best child goes on to all cases, and so do the next ones that are perfect on the sample.
    std::vector<std::size_t> shortlist(scores const& children) const {
        auto slots = children.leaders(most_checks(children.size()));
        auto const fails = [&](std::size_t slot) { return !all_zero(children.row(slot)); };
        slots.erase(std::remove_if(slots.begin() + 1, slots.end(), fails), slots.end());
        return slots;
    }

private:
    std::vector<case_id> all_;
    std::vector<case_id> sample_;
};

} // namespace graft::detail
