#pragma once

// The statistics that reports use, as functions of plain numbers. docs/statistics.md defines each.
#include <graft/study/statistics/cost.hpp>
#include <graft/study/statistics/friedman.hpp>
#include <graft/study/statistics/holm.hpp>
#include <graft/study/statistics/measures.hpp>
#include <graft/study/statistics/proportions.hpp>
#include <graft/study/statistics/rank_tests.hpp>
