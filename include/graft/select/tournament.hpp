#pragma once

#include <graft/core/error.hpp>
#include <graft/core/random.hpp>
#include <graft/core/scores.hpp>

namespace graft::select {

/// The best total error among `size` members drawn with replacement.
class tournament {
public:
    explicit tournament(std::size_t size = 7) : size_(size) {
        require(size > 0, "tournament: size must be at least 1");
    }

    void prepare(scores const& errors) { totals_ = errors.totals(); }

    std::size_t pick(rng& random) const {
        auto winner = random.below(totals_.size());
        for (std::size_t i = 1; i < size_; ++i)
            if (auto const rival = random.below(totals_.size()); better(totals_[rival], totals_[winner]))
                winner = rival;
        return winner;
    }

    static std::tuple<> state() { return {}; }

private:
    std::size_t size_;
    std::span<double const> totals_;
};

} // namespace graft::select
