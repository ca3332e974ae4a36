#pragma once

#include <limits>

namespace graft::study {

/// The value of a figure that the data do not determine.
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A figure and its 95% interval.
struct estimate {
    double value = undefined;
    double low = undefined;
    double high = undefined;
};

struct test_result {
    double statistic = undefined;
    double p = undefined; ///< two-sided
};

} // namespace graft::study
