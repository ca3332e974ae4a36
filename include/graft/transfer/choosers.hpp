#pragma once

#include <graft/transfer/priors.hpp>
#include <graft/transfer/reinforcement.hpp>

/// Which piece to use.
namespace graft::transfer {

/// `reset` starts a task, and `pick` runs on several threads. A chooser that learns also has `credit`, in
/// which `outcome::ticket` is the piece, and perhaps `learn()`, which follows each generation.
template <class C>
concept chooser = requires(C& c, C const& ready, shelf const& pieces, rng& random) {
    c.reset(pieces);
    { ready.pick(random) } -> std::convertible_to<std::size_t>;
};

class uniform_choice {
public:
    void reset(shelf const& pieces) { pieces_ = pieces.size(); }
    std::size_t pick(rng& random) const { return random.below(pieces_); }
    auto state() { return std::tie(pieces_); }

private:
    std::size_t pieces_ = 0;
};

/// Picks in proportion to the product of the priors.
template <prior... Priors>
class weighted_choice {
public:
    explicit weighted_choice(Priors... priors) : priors_(std::move(priors)...) {}

    void reset(shelf const& pieces) {
        std::vector<double> weights(pieces.size(), 1);
        std::apply([&](auto const&... weigh) { (weigh(pieces, weights), ...); }, priors_);
        wheel_.clear();
        for (auto const weight : weights) {
            require(weight >= 0 && std::isfinite(weight), "prior: a weight must be finite and not negative");
            wheel_.add(weight);
        }
    }
    std::size_t pick(rng& random) const { return wheel_.pick(random); }
    auto state() { return std::tie(wheel_); }

private:
    std::tuple<Priors...> priors_;
    wheel wheel_;
};

/// With probability `greed`, picks in proportion to each piece's successes on this task; else uniformly.
class success_count {
public:
    explicit success_count(success test = success::more_cases, double greed = 0.5)
        : test_(test), greed_(greed) {}

    void reset(shelf const& pieces) {
        pieces_ = pieces.size();
        successes_.clear();
    }
    std::size_t pick(rng& random) const {
        return random.chance(greed_) && !successes_.empty() ? random.pick(successes_) : random.below(pieces_);
    }
    void credit(outcome const& report) {
        if (succeeded(report, test_)) successes_.push_back(report.ticket);
    }
    bool compares_parents() const { return test_ != success::leads; }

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

/// A bandit with decay over the pieces, which explores by the priors. With probability `kinship`, a piece
/// that has succeeded passes its turn to any piece of the same source.
template <prior... Priors>
class bandit {
public:
    explicit bandit(learning how = {}, Priors... priors) : recent_(how), untried_(std::move(priors)...) {}

    double kinship = 0.3;

    void reset(shelf const& pieces) {
        recent_.reset();
        untried_.reset(pieces);
        source_starts_.clear();
        for (std::size_t i = 0; i <= pieces.size(); ++i)
            if (i == 0 || i == pieces.size() || pieces[i].source != pieces[i - 1].source)
                source_starts_.push_back(i);
    }

    std::size_t pick(rng& random) const {
        auto const proven = recent_.pick(random);
        if (!proven) return untried_.pick(random);
        if (!random.chance(kinship)) return *proven;
        auto const next = std::ranges::upper_bound(source_starts_, *proven);
        return next[-1] + random.below(*next - next[-1]);
    }

    void credit(outcome const& report) { recent_.credit(report.ticket, report); }
    void learn() { recent_.learn(); }
    bool compares_parents() const { return recent_.compares_parents(); }
    auto state() { return std::tie(recent_, untried_, source_starts_); }

private:
    reinforcement recent_;
    weighted_choice<Priors...> untried_;
    std::vector<std::size_t> source_starts_; ///< and the end of the last
};

} // namespace graft::transfer
