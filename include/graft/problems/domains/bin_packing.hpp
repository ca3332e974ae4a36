#pragma once

#include <graft/problems/domains/packing.hpp>

namespace graft::problems {

/// Offline packing: constructions take the largest item first, and moves trade items between two bins.
class bin_packing : public packing {
public:
    bin_packing(std::int64_t capacity, std::vector<std::int64_t> sizes)
        : packing(capacity, std::move(sizes), false) {}

    struct packed : hyper::solution {
        std::vector<std::int64_t> loads;
        std::vector<std::vector<int>> items; ///< by bin
    };

    packed begin_moving(hyper::solution const& bins) const {
        packed all{bins, loads_of(bins), {}};
        all.items.resize(all.loads.size());
        for (int item = 0; auto const bin : bins) all.items[bin].push_back(item++);
        return all;
    }

    /// Up to `Out` items of one bin change places with up to `In` of another.
    template <std::size_t Out, std::size_t In>
    void trade(packed& all, hyper::attempt& move) const {
        auto const from = move.random.pick(all), to = move.random.pick(all);
        if (from == to) return;
        auto const out = some_of<Out>(all.items[from], move.random),
                   in = some_of<In>(all.items[to], move.random);
        if (!accepts(all, from, to, load_of(out) - load_of(in), move)) return;
        hand_over(all, from, out.size(), to, in.size());
    }

    /// Finds the fullest bin that can be made of up to ten items of two.
    void repack(packed& all, hyper::attempt& move) const {
        auto const from = move.random.pick(all), to = move.random.pick(all);
        if (from == to || all.loads[to] == capacity()) return;
        auto const out = some_of<5>(all.items[from], move.random),
                   in = some_of<5>(all.items[to], move.random);
        auto const size_of = [&](std::size_t i) {
            return i < out.size() ? sizes()[out[i]] : -sizes()[in[i - out.size()]];
        };
        unsigned best = 0, subset = 0, count = 1U << (out.size() + in.size());
        std::int64_t most = 0, amount = 0;
        for (unsigned step = 1; step < count; ++step) { // a Gray code
            auto const bit = static_cast<unsigned>(std::countr_zero(step));
            subset ^= 1U << bit;
            amount += (subset >> bit & 1U) != 0 ? size_of(bit) : -size_of(bit);
            if (amount > most && all.loads[to] + amount <= capacity())
                std::tie(most, best) = std::tie(amount, subset);
        }
        move.count(count - 2);
        if (best == 0 || !accepts(all, from, to, most, move)) return;
        auto const leaving = to_back(out, best), coming = to_back(in, best >> out.size());
        hand_over(all, from, leaving, to, coming);
    }

    static constexpr std::array<hyper::move<bin_packing, packed>, 5> moves{
        {{"move", &bin_packing::trade<1, 0>},
         {"swap", &bin_packing::trade<1, 1>},
         {"swap-two-for-one", &bin_packing::trade<2, 1>},
         {"swap-two", &bin_packing::trade<2, 2>},
         {"repack", &bin_packing::repack}}};

private:
    /// Draws items, which it puts last in their bin.
    template <std::size_t Count>
    static std::span<int> some_of(std::vector<int>& items, rng& random) {
        auto const count = std::min(Count, items.size());
        for (auto left = items.size(); left > items.size() - count; --left)
            std::swap(items[random.below(left)], items[left - 1]);
        return std::span(items).last(count);
    }

    /// Puts last the items whose bits are set, and counts them.
    static std::size_t to_back(std::span<int> items, unsigned bits) {
        auto end = items.size();
        for (auto i = items.size(); i-- > 0;)
            if ((bits >> i & 1U) != 0) std::swap(items[i], items[--end]);
        return items.size() - end;
    }

    std::int64_t load_of(std::span<int const> items) const {
        std::int64_t load = 0;
        for (auto const item : items) load += sizes()[item];
        return load;
    }

    bool accepts(packed& all, int from, int to, std::int64_t amount, hyper::attempt& move) const {
        auto const [left, right] = std::tie(all.loads[from], all.loads[to]);
        if (left - amount > capacity() || right + amount > capacity()) return false;
        auto const fuller = fullness_of(left - amount) - fullness_of(left) +
                            (fullness_of(right + amount) - fullness_of(right));
        if (!move.accepts((left == amount ? -1 : 0) - 0.999 * fuller)) return false;
        left -= amount;
        right += amount;
        return true;
    }

    /// Trades the last items of two bins.
    static void hand_over(packed& all, int from, std::size_t out, int to, std::size_t in) {
        auto const [giver, taker] = std::tie(all.items[from], all.items[to]);
        auto const kept = std::ssize(giver) - static_cast<std::ptrdiff_t>(out);
        giver.insert(giver.end(), taker.end() - static_cast<std::ptrdiff_t>(in), taker.end());
        taker.resize(taker.size() - in);
        auto const first = giver.begin() + kept, last = first + static_cast<std::ptrdiff_t>(out);
        taker.insert(taker.end(), first, last);
        giver.erase(first, last);
        for (auto const item : std::span(giver).last(in)) all[item] = from;
        for (auto const item : std::span(taker).last(out)) all[item] = to;
    }
};

} // namespace graft::problems
