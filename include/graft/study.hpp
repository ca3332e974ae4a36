#pragma once

// Studies: methods on tasks with many seeds, their statistics, and reports.

#include <graft/study/report.hpp>
#include <graft/study/runner.hpp>
