#pragma once

// Real vectors and their solvers.

#include <graft/graft.hpp>
#include <graft/real/adaptive_de.hpp>
#include <graft/real/genetic.hpp>
