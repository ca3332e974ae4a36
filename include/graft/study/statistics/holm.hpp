#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace graft::study {

/// Holm's adjustment of a family of p-values, in their order. A NaN stays, and does not count as a test.
inline std::vector<double> holm(std::vector<double> p_values) {
    std::vector<double*> rising;
    for (double& p : p_values)
        if (!std::isnan(p)) rising.push_back(&p);
    std::ranges::sort(rising, {}, [](double const* p) { return *p; });

    auto left = static_cast<double>(rising.size());
    double highest = 0;
    for (double* const p : rising) *p = highest = std::clamp(*p * left--, highest, 1.0);
    return p_values;
}

} // namespace graft::study
