#pragma once

#include <graft/core/transfer_hooks.hpp>

namespace graft::transfer {

/// Starts each task with what the proposer had learned when the last one ended. A proposer that must fit that
/// to the new task has `adopt(earlier proposer, seeding&)`; any other is copied.
template <class Proposer>
class learned_parameters {
public:
    template <space Space>
    void seed(seeding<Space>& task) const {
        auto* const proposer = task.template proposer<Proposer>();
        require(proposer != nullptr, "learned parameters: the solver has another type of proposer");
        if (!earlier_) return;
        if constexpr (graft::detail::has_adopt<Proposer>)
            proposer->adopt(*earlier_, task);
        else
            *proposer = *earlier_;
    }

    template <space Space>
    void harvest(harvesting<Space> const& task) {
        if (auto const* const proposer = task.template proposer<Proposer>()) earlier_ = *proposer;
    }

    auto state() { return std::tie(earlier_); }

private:
    std::optional<Proposer> earlier_;
};

} // namespace graft::transfer
