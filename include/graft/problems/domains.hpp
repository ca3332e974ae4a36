#pragma once

#include <graft/problems/domains/bin_packing.hpp>
#include <graft/problems/domains/courses.hpp>
#include <graft/problems/domains/exams.hpp>
#include <graft/problems/domains/qap.hpp>
#include <graft/problems/domains/scenes.hpp>
#include <graft/problems/domains/school.hpp>
#include <graft/problems/domains/tsp.hpp>
