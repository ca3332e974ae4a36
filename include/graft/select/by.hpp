#pragma once

#include <graft/core/random.hpp>
#include <graft/core/scores.hpp>

#include <concepts>

namespace graft::select {

/// A selector from a function `(scores const&, rng&)` that returns a row.
template <std::invocable<scores const&, rng&> Pick>
class by {
public:
    explicit by(Pick function) : pick_(std::move(function)) {}

    void prepare(scores const& errors) { errors_ = &errors; }
    std::size_t pick(rng& random) const { return pick_(*errors_, random); }
    static std::tuple<> state() { return {}; }

private:
    Pick pick_;
    scores const* errors_ = nullptr;
};

} // namespace graft::select
