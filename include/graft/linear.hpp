#pragma once

// Bit strings and their solvers.

#include <graft/graft.hpp>
#include <graft/linear/solvers.hpp>
