#pragma once

#include <graft/transfer/presets.hpp>

namespace graft::hyper {

/// Seeds a share of the first population with the leading heuristics of earlier tasks.
template <class Genome>
auto from_leaders(double share = 0.5, std::size_t count = 10) {
    using namespace transfer;
    return compose<Genome>(leaders{count}, uniform_choice{}, as_child{}, at_start(share));
}

} // namespace graft::hyper
