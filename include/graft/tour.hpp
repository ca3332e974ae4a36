#pragma once

// A GA for the travelling salesman problem, and transfer of routes.

#include <graft/graft.hpp>
#include <graft/tour/solver.hpp>
#include <graft/tour/transfer.hpp>
