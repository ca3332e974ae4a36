#pragma once

#include <graft/core/error.hpp>
#include <graft/core/random.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace graft::linear {

/// One byte per bit, each 0 or 1.
using bits = std::vector<std::uint8_t>;

/// Bit strings of one length.
struct bit_strings {
    using genome = bits;

    std::size_t length;

    bits create(rng& random) const {
        bits result(length);
        for (auto& bit : result) bit = static_cast<std::uint8_t>(random.below(2));
        return result;
    }

    /// A longer import loses its tail; a shorter one is padded with zeros.
    void repair(bits& string) const { string.resize(length); }

    static std::string print(bits const& string) {
        std::string text;
        for (auto const bit : string) text += bit != 0 ? '1' : '0';
        return text;
    }

    static bits parse(std::string_view text) {
        require(text.find_first_not_of("01") == std::string_view::npos, "a bit string holds only 0 and 1");
        bits string;
        for (char const digit : text) string.push_back(digit == '1' ? 1 : 0);
        return string;
    }
};

} // namespace graft::linear
