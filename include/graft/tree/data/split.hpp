#pragma once

#include <graft/core/random.hpp>
#include <graft/core/sampling.hpp>
#include <graft/tree/data/labels.hpp>

#include <bit>

namespace graft::tree {

struct split_options {
    double test_share = 0.25;
    std::optional<std::size_t> training_rows{}; ///< in place of the share
    std::string group{};                        ///< rows with one value in this column stay together
    std::uint64_t seed = 1;
};

struct split_table {
    table training, test;
};

namespace detail {

/// Rows that must stay together: those of a group, and else copies of each other, unless most rows are
/// copies.
inline std::vector<std::vector<std::size_t>>
groups_of(table const& data, goal const& wanted, std::span<double const> truth, std::string const& group) {
    std::vector<std::uint64_t> keys(data.rows());
    auto const mix_in = [&](table::column const& one) {
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row] = subkey(keys[row], !std::isnan(one.values[row])
                                              ? std::bit_cast<std::uint64_t>(one.values[row] + 0.0)
                                          : group.empty() ? 1
                                                          : row + 1);
    };
    for (auto const& one : data.columns)
        if (group.empty() ? std::ranges::none_of(wanted.ignore,
                                                 [&](auto const& name) { return &data.at(name) == &one; })
                          : &data.at(group) == &one)
            mix_in(one);
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    for (std::size_t row = 0; row < keys.size(); ++row)
        if (!std::isnan(truth[row])) order.emplace_back(keys[row], row);
    std::ranges::sort(order);
    std::size_t distinct = 0;
    for (std::size_t i = 0; i < order.size(); ++i)
        distinct += i == 0 || order[i].first != order[i - 1].first ? 1 : 0;
    bool const joins = !group.empty() || 2 * distinct >= order.size();
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i == 0 || !joins || order[i].first != order[i - 1].first) groups.emplace_back();
        groups.back().push_back(order[i].second);
    }
    std::ranges::sort(groups, {}, [](auto const& rows) { return rows[0]; });
    return groups;
}

} // namespace detail

/// A random split with the same shares of the classes on both sides, and each class in the training rows.
/// Rows without a target are on neither.
inline split_table split(table const& data, goal const& wanted, split_options const& how = {}) {
    require(how.test_share >= 0 && how.test_share < 1, "test share: must be at least 0 and below 1");
    auto const target = labels::of(data, wanted);
    auto const truth = target.read(data);
    auto groups = detail::groups_of(data, wanted, truth, how.group);
    rng random(subkey(how.seed, 0x5917));
    shuffle(groups, random);

    auto const class_of = [&](auto const& rows) {
        return target.classes.empty() ? 0 : static_cast<std::size_t>(truth[rows[0]]);
    };
    std::vector<double> sizes(target.classes.size() + 1), taken(sizes.size());
    for (auto const& rows : groups) sizes[class_of(rows)] += static_cast<double>(rows.size());
    auto const share = how.training_rows
                           ? static_cast<double>(*how.training_rows) / std::reduce(sizes.begin(), sizes.end())
                           : 1 - how.test_share;
    std::array<std::vector<std::size_t>, 2> sides;
    for (auto const& rows : groups) {
        auto& so_far = taken[class_of(rows)];
        auto const count = static_cast<double>(rows.size());
        bool const trains = so_far == 0 || so_far + count / 2 <= share * sizes[class_of(rows)];
        so_far += trains ? count : 0;
        sides[trains ? 0 : 1].insert(sides[trains ? 0 : 1].end(), rows.begin(), rows.end());
    }
    for (auto& side : sides) std::ranges::sort(side);
    return {data.with_rows(sides[0]), data.with_rows(sides[1])};
}

} // namespace graft::tree
