#pragma once

#include <graft/core/settings.hpp>
#include <graft/core/state.hpp>

namespace graft::detail {

/// What all saved states of a run begin with. A state made for another task or other settings is refused.
template <class Space, class Problem>
void transcribe_identity(auto& stream, task<Space, Problem> const& job, settings const& given) {
    std::uint64_t fingerprint = 0;
    if constexpr (has_fingerprint<Problem>) fingerprint = job.problem.fingerprint();
    std::size_t const cases = job.problem.cases();
    transcribe_fixed(stream, job.space, std::tuple(job.name, fingerprint, cases, space_key(job.space)),
                     "saved state: made for another task, or for other cases or bounds");
    transcribe_fixed(
        stream, job.space,
        std::tuple(given.seed, given.population, given.children, sample_size(given, cases), given.front),
        "saved state: made for another seed, population, number of children, case rate or kind of front");
}

} // namespace graft::detail
