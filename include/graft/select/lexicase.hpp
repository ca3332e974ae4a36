#pragma once

#include <graft/select/behaviours.hpp>

namespace graft::select {

/// Lexicase selection: takes the cases in random order, and keeps those members that are best on each.
/// With `settings::case_rate` below 1 it is down-sampled lexicase.
///
/// Filtering twice on one case changes nothing, so cases are drawn with replacement and no order is stored.
/// Equal error vectors are merged first, so the filtering always ends with one.
class lexicase {
public:
    void prepare(scores const& errors) {
        distinct_.assign(errors);
        auto const cases = distinct_.cases();
        std::vector<double> lowest(cases, detail::behaviours::failed);
        for (std::size_t b = 0; b < distinct_.size(); ++b) {
            auto const* const row = distinct_.row(b);
            for (std::size_t c = 0; c < cases; ++c) lowest[c] = std::min(lowest[c], row[c]);
        }
        everyone_.assign((distinct_.size() + 63) / 64, {});
        elite_.assign(everyone_.size() * cases, 0);
        for (std::size_t b = 0; b < distinct_.size(); ++b) {
            auto const bit = std::uint64_t{1} << b % 64;
            everyone_[b / 64] = {b / 64, everyone_[b / 64].bits | bit};
            auto const* const row = distinct_.row(b);
            auto* const elite = &elite_[b / 64 * cases];
            for (std::size_t c = 0; c < cases; ++c)
                elite[c] |= bit * static_cast<std::uint64_t>(row[c] <= lowest[c]);
        }
    }

    std::size_t pick(rng& random) const {
        thread_local std::vector<word> storage;
        storage = everyone_;
        std::span pool(storage);
        while (pool.size() > 1 || (pool[0].bits & (pool[0].bits - 1)) != 0) {
            auto const c = random.below(distinct_.cases());
            auto const kept = keep_elite(pool, c);
            pool = pool.first(kept > 0 ? kept : keep_lowest(pool, c));
        }
        return random.pick(distinct_.members(first_of(pool[0].index, pool[0].bits)));
    }

    static std::tuple<> state() { return {}; }

private:
    /// A pool is a bit set of behaviours, without its empty words.
    struct word {
        std::size_t index = 0;
        std::uint64_t bits = 0;
    };

    static std::size_t first_of(std::size_t index, std::uint64_t bits) {
        return index * 64 + static_cast<std::size_t>(std::countr_zero(bits));
    }

    /// Keeps those with the whole population's lowest error on case `c`. If there are none, it changes
    /// nothing.
    std::size_t keep_elite(std::span<word> pool, std::size_t c) const {
        std::size_t kept = 0;
        for (auto const [index, bits] : pool)
            if (auto const elite = bits & elite_[index * distinct_.cases() + c])
                pool[kept++] = {index, elite};
        return kept;
    }

    std::size_t keep_lowest(std::span<word> pool, std::size_t c) const {
        auto lowest = detail::behaviours::failed;
        for (auto const [index, bits] : pool)
            for (auto rest = bits; rest != 0; rest &= rest - 1)
                lowest = std::min(lowest, distinct_.row(first_of(index, rest))[c]);
        std::size_t kept = 0;
        for (auto const [index, bits] : pool) {
            std::uint64_t best = 0;
            for (auto rest = bits; rest != 0; rest &= rest - 1)
                best |= (rest & -rest) *
                        static_cast<std::uint64_t>(distinct_.row(first_of(index, rest))[c] <= lowest);
            pool[kept] = {index, best};
            kept += best != 0 ? 1 : 0;
        }
        return kept;
    }

    detail::behaviours distinct_;
    std::vector<word> everyone_;
    std::vector<std::uint64_t> elite_; ///< by word, then by case
};

} // namespace graft::select
