#pragma once

#include <algorithm>
#include <chrono>

namespace graft::detail {

/// A clock to ask after every generation, although a generation can cost less than reading one. While
/// questions come within microseconds of each other, it repeats its answer to as many as 64.
class sparse_clock {
public:
    /// Since the clock was made.
    double seconds() {
        tick();
        return seconds_;
    }

    /// Tells whether the answer is new.
    bool tick() {
        if (--patience_ > 0) return false;
        auto const now = std::chrono::duration<double>(clock::now() - began_).count();
        patience_ = stride_ = now - seconds_ < 1e-4 ? std::min(2 * stride_, 64) : 1;
        seconds_ = now;
        return true;
    }

private:
    using clock = std::chrono::steady_clock;

    clock::time_point began_ = clock::now();
    double seconds_ = 0;
    int stride_ = 1, patience_ = 1;
};

} // namespace graft::detail
