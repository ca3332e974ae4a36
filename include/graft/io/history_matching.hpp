#pragma once

/// History matching of reservoir models, on OPM Flow or on a built-in model. See docs/history-matching.md.

#include <graft/io/history/builtin.hpp>
#include <graft/io/history/spe1.hpp>
#include <graft/io/history/user_case.hpp>
