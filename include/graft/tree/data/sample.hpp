#pragma once

#include <graft/tree/data/features.hpp>

namespace graft::tree {

/// Training rows, ready for the kernels.
struct sample {
    /// Rows without a target are left out. Of more than `most_rows`, each class keeps an even selection.
    sample(table const& data, std::span<feature const> features, labels const& target,
           std::optional<bool> balance, std::size_t most_rows = SIZE_MAX)
        : classes(target.classes.size()) {
        auto const all = target.read(data);
        auto const class_of = [&](std::size_t row) {
            return classes == 0 ? 0 : static_cast<std::size_t>(all[row]);
        };
        std::vector<double> sizes(std::max<std::size_t>(classes, 1)), kept(sizes.size()), seen(sizes.size());
        std::vector<std::size_t> chosen;
        for (std::size_t row = 0; row < all.size(); ++row)
            if (!std::isnan(all[row])) ++sizes.at(class_of(row));
        auto const count = std::reduce(sizes.begin(), sizes.end());
        if (count < 2) throw bad_input(data.name + ": needs at least two rows with a target");
        auto const share = std::min(1.0, static_cast<double>(most_rows) / count);
        for (std::size_t row = 0; row < all.size(); ++row) {
            if (std::isnan(all[row])) continue;
            auto const c = class_of(row);
            if (kept[c] >= std::max(share, 100 / sizes[c]) * ++seen[c]) continue;
            ++kept[c];
            chosen.push_back(row);
        }
        inputs =
            chosen.size() == all.size() ? frame(data, features) : frame(data.with_rows(chosen), features);

        is_balanced = classes > 0 &&
                      balance.value_or(2 * std::ranges::min(sizes) * static_cast<double>(classes) < count);
        truth = weights = roots = ones = blank();
        double sum = 0, squares = 0;
        auto const least = std::min(count / 20, 50.0); // a few stray rows must not outweigh a large table
        auto const weight_of = [&](std::size_t row) {
            auto const size = sizes[class_of(row)];
            return (is_balanced ? std::min(size / least, 1.0) : size) / kept[class_of(row)];
        };
        for (auto const row : chosen) sum += weight_of(row), squares += std::pow(weight_of(row), 2);
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            if (std::abs(all[chosen[i]]) > 1e18) throw bad_input(data.name + ": a target is beyond 1e18");
            truth[i] = static_cast<float>(all[chosen[i]] - target.origin);
            weights[i] = static_cast<float>(weight_of(chosen[i]) * sum / squares);
            roots[i] = std::sqrt(weights[i]);
            ones[i] = 1;
        }
        mass = sum * sum / squares;
    }

    frame inputs;
    std::size_t classes; ///< 0 for regression
    bool is_balanced = false;
    kernel::column truth, weights, roots, ones; ///< `roots` are those of the weights
    double mass = 0; ///< the weights' sum: the number of unweighted rows that would tell as much (Kish)

    std::size_t rows() const { return inputs.rows; }
    kernel::column blank() const { return kernel::column(kernel::padded(rows())); }

    /// One for a value or for two classes, and else one for each class.
    std::size_t outputs() const { return classes > 2 ? classes : 1; }
    /// The value, or 1 in the rows of the output's class.
    kernel::column wanted(std::size_t output) const {
        auto values = truth;
        for (std::size_t row = 0; classes > 2 && row < rows(); ++row)
            values[row] = truth[row] == static_cast<float>(output) ? 1 : 0;
        return values;
    }
};

/// A column that tells one class from the others all but perfectly, and so may be a record of the answer.
inline std::optional<std::size_t> giveaway(sample const& rows) {
    for (std::size_t index = 0; index < rows.inputs.columns.size() && rows.classes > 0; ++index) {
        std::vector<std::pair<float, float>> order;
        std::vector<double> sizes(rows.classes), below(rows.classes);
        for (std::size_t row = 0; row < rows.rows(); ++row)
            if (auto const value = rows.inputs.columns[index][row]; !std::isnan(value)) {
                order.emplace_back(value, rows.truth[row]);
                ++sizes[static_cast<std::size_t>(rows.truth[row])];
            }
        std::ranges::sort(order);
        for (std::size_t i = 1; i < order.size(); ++i) {
            ++below[static_cast<std::size_t>(order[i - 1].second)];
            for (std::size_t c = 0; c < rows.classes && order[i - 1].first < order[i].first; ++c) {
                auto const others = static_cast<double>(order.size()) - sizes[c];
                if (std::min(sizes[c], others) >= 100 &&
                    std::abs(below[c] / sizes[c] - (static_cast<double>(i) - below[c]) / others) > 0.97)
                    return index;
            }
        }
    }
    return {};
}

} // namespace graft::tree
