#pragma once

// Cartesian GP for Boolean circuits.

#include <graft/cgp/export.hpp>
#include <graft/cgp/presets.hpp>
#include <graft/cgp/real_valued.hpp>
#include <graft/cgp/solver.hpp>
