#pragma once

// Real vectors and their solvers.

#include <graft/graft.hpp>
#include <graft/real/differential_evolution.hpp>
