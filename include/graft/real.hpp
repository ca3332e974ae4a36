#pragma once

// Real vectors and their solvers.

#include <graft/graft.hpp>
#include <graft/real/adaptive_de.hpp>
#include <graft/real/cmaes.hpp>
#include <graft/real/indicators.hpp>
#include <graft/real/transfer.hpp>
