#pragma once

#include <graft/select/crowded.hpp>

namespace graft::survive {

/// The parents' rows, then the children's.
inline scores joined(scores all, scores const& children) {
    auto const first = all.size();
    all.reset(first + children.size(), children.cases());
    for (std::size_t i = 0; i < children.size(); ++i) all.copy_row(first + i, children, i);
    return all;
}

/// NSGA-II: the best of parents and children together, in `select::crowded_order`. Children win ties.
struct by_front {
    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep) const {
        select::crowded_order ahead;
        ahead.assign(joined(parents, children), parents.size());
        keep.resize(ahead.size());
        std::iota(keep.begin(), keep.end(), std::size_t{0});
        std::ranges::nth_element(
            keep, keep.begin() + static_cast<std::ptrdiff_t>(parents.size()),
            [&](std::size_t a, std::size_t b) { return ahead(a, b) || (!ahead(b, a) && a > b); });
        keep.resize(parents.size());
        std::ranges::sort(keep); // as standard libraries differ in the order that they leave
    }
};

} // namespace graft::survive
