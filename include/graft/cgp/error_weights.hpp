#pragma once

#include <graft/cgp/truth_table.hpp>

namespace graft::cgp {

/// What an output's wrong rows cost. Each costs 1, unless one value is rare, as in a decoder. A constant
/// would then be nearly right and every step towards the function worse, so the rare rows together cost as
/// much as the others.
struct error_weights {
    static constexpr std::size_t rarity = 32; ///< a value is rare in one row of so many, or fewer

    bool rare_value = true;
    double surcharge = 0; ///< on a wrong row of that value
    double worst = 1;     ///< the error if all rows are wrong; never 0

    error_weights(truth_table const& table, std::size_t output) {
        auto const [zeros, ones] = table.counts(output);
        rare_value = ones < zeros;
        auto const rare = std::min(zeros, ones);
        auto const extra = rare > 0 && rare * rarity <= zeros + ones ? std::max(zeros, ones) / rare - 1 : 0;
        surcharge = static_cast<double>(extra);
        worst = static_cast<double>(std::max<std::size_t>(zeros + ones + extra * rare, 1));
    }
};

} // namespace graft::cgp
