#pragma once

#include <graft/core/transfer_hooks.hpp>

/// Which piece to use.
namespace graft::transfer {

/// `reset` starts a task, `pick` runs on several threads, and `credit` reports on the piece
/// `outcome::ticket`.
template <class C>
concept chooser = requires(C& c, C const& ready, rng& random, outcome const& report) {
    c.reset(std::size_t{});
    { ready.pick(random) } -> std::convertible_to<std::size_t>;
    c.credit(report);
};

class uniform_choice {
public:
    void reset(std::size_t pieces) { pieces_ = pieces; }
    std::size_t pick(rng& random) const { return random.below(pieces_); }
    void credit(outcome const& /*report*/) {}
    auto state() { return std::tie(pieces_); }

private:
    std::size_t pieces_ = 0;
};

/// When a child counts as a success for the piece that made it.
enum class success : std::uint8_t {
    more_cases, ///< it has more zero errors than its parent, as in He's thesis
    lower_total ///< its total error is lower, which suits problems whose errors are seldom zero
};

/// With probability `greed`, picks in proportion to each piece's successes on this task; else uniformly.
class success_count {
public:
    explicit success_count(success test = success::more_cases, double greed = 0.5)
        : test_(test), greed_(greed) {}

    void reset(std::size_t pieces) {
        pieces_ = pieces;
        successes_.clear();
    }
    std::size_t pick(rng& random) const {
        return random.chance(greed_) && !successes_.empty() ? random.pick(successes_) : random.below(pieces_);
    }
    void credit(outcome const& report) {
        if (test_ == success::more_cases ? report.passes_more_cases() : report.improved)
            successes_.push_back(report.ticket);
    }

    std::size_t successes(std::size_t piece) const {
        return static_cast<std::size_t>(std::ranges::count(successes_, piece));
    }
    auto state() { return std::tie(pieces_, successes_); }

private:
    success test_;
    double greed_;
    std::size_t pieces_ = 0;
    std::vector<std::size_t> successes_; ///< an entry per success, so a proportional pick takes constant time
};

} // namespace graft::transfer
