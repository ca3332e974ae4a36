#pragma once

#include <graft/hyper/domain.hpp>

namespace graft::problems {
namespace detail {

/// Of bins by rising space, those with less than `limit`. Unlike `std::lower_bound` it has no branch, which
/// could not be predicted.
int count_below(auto const& bins, std::int64_t limit) {
    std::size_t first = 0, size = bins.size();
    for (; size > 1; size -= size / 2)
        first += size / 2 * static_cast<std::size_t>(limit > bins[first + size / 2 - 1].space);
    return static_cast<int>(first) + (size == 1 && limit > bins[first].space ? 1 : 0);
}

} // namespace detail

/// Packs items into bins one by one. A solution has each item's bin, counted from 0.
///
/// A step chooses among the bins that the item fits and a new one. The known items are, offline, those to
/// come, and online those that have come. These features are shares of the capacity: the item's `size`, the
/// bin's `load`, the `gap` that would be left, the `waste` that no items between the smallest and the largest
/// known could fill, and the `smallest` and `mean` known item. `order` runs from 0 for the first bin to 1 for
/// a new one. `rivals` counts the bins with that gap, to half a percent, and `alike` those with the bin's
/// present space. `open` counts, in tens, the bins that the smallest item fits, and `seen`, in hundreds, the
/// packed items. Offline, `needed` is the share of the fewest possible bins that is not yet open.
class packing {
public:
    static constexpr std::array features{"size",  "load",   "gap",   "waste", "smallest", "mean",
                                         "order", "rivals", "alike", "open",  "seen",     "needed"};
    static constexpr std::array<hyper::rule, 5> rules{{{"best-fit", "load"},
                                                       {"first-fit", "(sub 0 order)"},
                                                       {"last-fit", "(mul (above load 0) order)"},
                                                       {"worst-fit", "(mul (above load 0) gap)"},
                                                       {"least-waste", "(sub (mul 0.02 load) waste)"}}};
    static constexpr bool breaks_ties = true;

    std::int64_t capacity() const { return capacity_; }
    std::span<std::int64_t const> sizes() const { return sizes_; }
    double bound() const { return std::ceil(static_cast<double>(total_) / static_cast<double>(capacity_)); }

    /// The number of bins, plus a fraction that is the lower, the fuller the items' bins are.
    hyper::score score_of(hyper::solution const& bins) const {
        hyper::score worth;
        double fullness = 0;
        for (auto const load : loads_of(bins)) {
            worth.cost += load > 0 ? 1 : 0;
            worth.violations += load > capacity_ ? 1 : 0;
            fullness += fullness_of(std::min(load, capacity_));
        }
        worth.cost += 0.9999 - 0.999 * fullness;
        return worth;
    }

    struct room {
        std::int64_t space;
        int bin;
    };
    struct part : hyper::solution {
        std::vector<room> open{}; ///< by rising space, and then from the last bin to the first
        std::int64_t smallest = 0, largest = 0, packed = 0;
        std::size_t step = 0;
    };

    part begin_building() const {
        return {hyper::solution(sizes_.size()), {}, sizes_[online_ ? 0 : order_.back()], sizes_[order_[0]]};
    }

    /// A choice is a place in `open`. Of bins with the same space, only the first is one.
    void list(part const& so_far, hyper::choices& next) const {
        if (so_far.step == sizes_.size()) return;
        auto const& open = so_far.open;
        auto const smallest = so_far.smallest;
        auto const size = sizes_[order_[so_far.step]];
        auto const count = static_cast<int>(open.size());
        auto const first_with = [&](std::int64_t space) { return detail::count_below(open, space); };
        for (auto at = first_with(size); at < count; ++at) {
            if (at + 1 < count && open[at + 1].space == open[at].space)
                at = first_with(open[at].space + 1) - 1;
            next.add(at);
        }
        next.add(count);

        auto const share = [&](std::int64_t amount) { return static_cast<float>(amount) * unit_; };
        auto const gap = [&](int at) { return (at < count ? open[at].space : capacity_) - size; };
        auto const waste = [&](int at) {
            auto const most_items = std::floor(static_cast<double>(gap(at)) / static_cast<double>(smallest));
            return std::max(share(gap(at)) - static_cast<float>(most_items) * share(so_far.largest), 0.F);
        };
        auto const about = [&](std::int64_t space) {
            return space < smallest ? 0
                                    : first_with(space + capacity_ / 200 + 1) -
                                          first_with(std::max(space - capacity_ / 200, smallest));
        };
        auto const mean =
            online_ ? share(so_far.packed + size) / static_cast<float>(so_far.step + 1)
                    : share(total_ - so_far.packed) / static_cast<float>(sizes_.size() - so_far.step);
        next.describe(
            [&](int) { return share(size); }, [&](int at) { return share(capacity_ - size - gap(at)); },
            [&](int at) { return share(gap(at)); }, waste, [&](int) { return share(smallest); },
            [&](int) { return mean; },
            [&](int at) {
                return at < count ? static_cast<float>(open[at].bin) / static_cast<float>(count) : 1;
            },
            [&](int at) { return about(gap(at)); }, [&](int at) { return about(gap(at) + size); },
            [usable = count - first_with(smallest)](int) { return 0.1 * usable; },
            [&](int) { return 0.01 * static_cast<double>(so_far.step); },
            [needed = online_ ? 0 : 1 - count / bound()](int) { return needed; });
    }

    void take(part& so_far, int choice) const {
        auto& open = so_far.open;

        auto const item = order_[so_far.step++];
        if (choice == std::ssize(open)) open.push_back({capacity_, choice});
        auto const from = open.begin() + choice;
        room const left{from->space - sizes_[item], from->bin};
        auto const to =
            std::find_if(open.begin() + detail::count_below(open, left.space), from,
                         [&](room const& other) { return other.space > left.space || other.bin < left.bin; });
        std::copy_backward(to, from, from + 1);
        *to = left;
        so_far[item] = left.bin;
        so_far.packed += sizes_[item];
        if (so_far.step == sizes_.size()) return;
        auto const coming = sizes_[order_[so_far.step]];
        so_far.smallest = std::min(so_far.smallest, coming);
        so_far.largest = online_ ? std::max(so_far.largest, coming) : coming;
    }

    std::uint64_t fingerprint() const { return hyper::hash_of(capacity_, sizes_, online_); }

protected:
    packing(std::int64_t capacity, std::vector<std::int64_t> sizes, bool online)
        : capacity_(capacity), sizes_(std::move(sizes)), order_(sizes_.size()), online_(online),
          unit_(1 / static_cast<float>(capacity)) {
        require(!sizes_.empty() && sizes_.size() <= 100'000, "there must be from 1 to 100000 items");
        require(capacity <= 10'000'000'000,
                "the capacity exceeds the limit of 1e10, times the scale of its decimals");
        for (auto const size : sizes_)
            require(size > 0 && size <= capacity, "an item's size must be above 0 and at most the capacity");
        total_ = std::reduce(sizes_.begin(), sizes_.end());
        per_square_ = 1 / (static_cast<double>(capacity) * static_cast<double>(total_));
        std::iota(order_.begin(), order_.end(), 0);
        if (!online) std::ranges::sort(order_, {}, [&](int item) { return std::pair(-sizes_[item], item); });
    }

    /// Over all bins, it adds up to 1 if they are full.
    double fullness_of(std::int64_t load) const {
        return static_cast<double>(load) * static_cast<double>(load) * per_square_;
    }

    std::vector<std::int64_t> loads_of(hyper::solution const& bins) const {
        require(bins.size() == sizes_.size(), "the solution must have a bin for each item");
        auto const [first, last] = std::ranges::minmax(bins);
        require(first >= 0 && last < std::ssize(bins), "the solution has more bins than items");
        std::vector<std::int64_t> loads(last + 1);
        for (std::size_t item = 0; item < bins.size(); ++item) loads[bins[item]] += sizes_[item];
        return loads;
    }

private:
    std::int64_t capacity_, total_ = 0;
    std::vector<std::int64_t> sizes_;
    std::vector<int> order_;
    bool online_;
    float unit_;
    double per_square_ = 0;
};

/// Items come in their given order, and a rule knows only those that have come. Nothing is moved afterwards.
struct online_packing : packing {
    online_packing(std::int64_t capacity, std::vector<std::int64_t> sizes)
        : packing(capacity, std::move(sizes), true) {}
};

/// Sizes drawn uniformly from `smallest` to `largest`. OR-Library's are from 20 to 100, for a capacity of
/// 150.
inline std::vector<std::int64_t> uniform_sizes(std::size_t count, std::int64_t smallest, std::int64_t largest,
                                               rng& random) {
    std::vector<std::int64_t> sizes(count);
    for (auto& size : sizes) size = random.between(smallest, largest);
    return sizes;
}

} // namespace graft::problems
