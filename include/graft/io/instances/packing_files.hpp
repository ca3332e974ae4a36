#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/bin_packing.hpp>

namespace graft::io {
namespace detail {

/// Scaled by the least power of ten that makes them all whole.
inline std::vector<std::int64_t> whole_amounts(std::span<double const> amounts) {
    require(std::ranges::all_of(amounts, [](double amount) { return std::abs(amount) <= 1e12; }),
            "a size exceeds the limit of 1e12");
    for (int decimals = 0; decimals <= 6; ++decimals) {
        auto const scale = std::pow(10, decimals);
        std::vector<std::int64_t> whole;
        whole.reserve(amounts.size());
        for (auto const amount : amounts)
            if (std::round(amount * scale) / scale == amount) whole.push_back(std::llround(amount * scale));
        if (whole.size() == amounts.size()) return whole;
    }
    throw bad_input("a size exceeds the limit of six decimals");
}

/// Bins are numbered from 1 in the order of their first items.
inline instance_file::json listed_bins(hyper::solution bins) {
    std::map<int, int> numbers;
    for (auto& bin : bins) bin = numbers.try_emplace(bin, static_cast<int>(numbers.size()) + 1).first->second;
    return bins;
}

inline hyper::solution read_bins(std::filesystem::path const& path, int items) {
    words in(path);
    in.skip_titles();
    hyper::solution bins(items);
    for (auto& bin : bins) bin = in.small("an item's bin", 1, items) - 1;
    in.expect_end();
    return bins;
}

inline instance_file read_items(words& in, std::filesystem::path const& path, double capacity, int items,
                                bool online) {
    std::vector<double> amounts;
    while (std::ssize(amounts) < items)
        if (auto const size = amounts.emplace_back(in.real("an item's size")); size <= 0 || size > capacity)
            in.refuse("an item's size must be above 0 and at most the capacity, " + number_text(capacity));
    amounts.push_back(capacity);
    auto sizes = at_place(path.string(), [&] { return whole_amounts(amounts); });
    auto const room = sizes.back();
    sizes.pop_back();
    return {online ? instance_from(path, [&] { return problems::online_packing(room, sizes); })
                   : instance_from(path, [&] { return problems::bin_packing(room, sizes); }),
            listed_bins, [items](auto const& file) { return read_bins(file, items); }};
}

} // namespace detail

/// Scholl's layout is the number of items, the capacity and the sizes. OR-Library's is the number of
/// instances, and for each a name, the capacity, the number of items, a number of bins and the sizes. A
/// solution is each item's bin.
inline std::vector<instance_file> read_packings(std::filesystem::path const& path, bool online = false) {
    detail::words in(path);
    in.skip_titles();
    auto const count = in.small("the number of items or instances", 1, 100'000);
    std::vector<instance_file> all;
    if (in.number_follows())
        all.push_back(detail::read_items(in, path, in.real("the capacity"), count, online));
    for (bool const has_names = all.empty(); has_names && std::ssize(all) < count;) {
        std::string const name(in.next("an instance's name"));
        auto const capacity = in.real("the capacity");
        auto const items = in.small("the number of items", 1, 100'000);
        in.small("the best known number of bins");
        all.emplace_back(detail::read_items(in, path, capacity, items, online)).job.name = name;
    }
    in.expect_end();
    return all;
}

} // namespace graft::io
