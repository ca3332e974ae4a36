#pragma once

// Hyper-heuristics for any domain. <graft/problems/domains.hpp> has seven.

#include <graft/graft.hpp>
#include <graft/hyper/ant_colony.hpp>
#include <graft/hyper/constructive_ga.hpp>
#include <graft/hyper/perturbative_ga.hpp>
#include <graft/hyper/rule_file.hpp>
#include <graft/hyper/single_point.hpp>
#include <graft/hyper/solver.hpp>
#include <graft/tree/transfer.hpp>
