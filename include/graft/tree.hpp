#pragma once

// Tree GP with your own primitives. <graft/tree/fit.hpp> fits models to tables.

#include <graft/graft.hpp>
#include <graft/tree/solver.hpp>
#include <graft/tree/tags.hpp>
#include <graft/tree/transfer.hpp>
