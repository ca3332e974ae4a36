#pragma once

#include <graft/core/constraints.hpp>
#include <graft/core/numbers.hpp>

#include <cmath>

/// Numbers rounded for people to read, alike in every locale.
namespace graft::study::detail {

/// The version of the files that `write_reports` writes. It rises when a column goes or changes its meaning.
inline constexpr int report_format = 1;

inline std::string formatted(double number, std::chars_format format, int precision) {
    if (std::isnan(number)) return "NaN"; // whatever its sign bit
    std::array<char, 400> buffer;
    auto* const end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, format, precision).ptr;
    return {buffer.data(), end};
}

inline std::string with_digits(double number, int significant) {
    return formatted(number, std::chars_format::general, significant);
}

inline std::string with_decimals(double number, int decimals) {
    return formatted(number, std::chars_format::fixed, decimals);
}

/// Three digits and a suffix, as in 950, 12.5k and 1.2M.
inline std::string count_text(double count) {
    if (!std::isfinite(count)) return with_digits(count, 3);
    std::string_view const suffixes = "kMGTPE";
    std::size_t thousands = 0;
    for (; count >= 999.5 && thousands < suffixes.size(); ++thousands) count /= 1000;
    return with_digits(count, 3).append(thousands == 0 ? "" : suffixes.substr(thousands - 1, 1));
}

/// The coded error of an infeasible candidate is no number to read.
inline std::string error_text(double error) {
    return std::isfinite(error) && !is_feasible(error) ? "infeasible" : with_digits(error, 6);
}

/// Four digits, or a whole number where that is no longer than an exponent.
inline std::string measure_text(double value) {
    if (!is_feasible(value)) return error_text(value);
    return std::abs(value) >= 1000 && std::abs(value) < 1e7 ? with_decimals(value, 0) : with_digits(value, 4);
}

inline std::string ratio_text(double ratio) {
    return ratio >= 0.1 && ratio < 100 ? with_decimals(ratio, 2) : with_digits(ratio, ratio < 1 ? 2 : 3);
}

/// Never rounds to 0% or 100% what is not.
inline std::string percent_text(double share) {
    if (share > 0 && share < 0.0001) return "<0.01%";
    if (share > 0.9995 && share < 1) return ">99.9%";
    return with_digits(100 * share, share < 0.1 ? 2 : share < 9 ? 3 : 6) + '%';
}

inline std::string p_text(double p) {
    if (p < 1e-99) return "<1e-99";
    return p < 0.001 ? formatted(p, std::chars_format::scientific, 0) : with_decimals(p, 3);
}

} // namespace graft::study::detail
