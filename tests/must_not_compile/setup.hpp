#pragma once

#include <graft/linear.hpp>

using graft::linear::bit_strings;
using graft::linear::make_ga;

inline graft::task const job{"first bit", bit_strings{8},
                             graft::minimise{[](auto const& bits) { return bits[0]; }}};
