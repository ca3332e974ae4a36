#pragma once

// The engine, and every policy that knows no representation.

#include <graft/core/observers.hpp>
#include <graft/core/task_group.hpp>
#include <graft/select/by.hpp>
#include <graft/select/epsilon_lexicase.hpp>
#include <graft/select/lexicase.hpp>
#include <graft/select/proportionate.hpp>
#include <graft/select/tournament.hpp>
#include <graft/survive/survival.hpp>
#include <graft/transfer/archive_file.hpp>
#include <graft/transfer/both.hpp>
#include <graft/transfer/learned_parameters.hpp>
#include <graft/transfer/presets.hpp>
#include <graft/transfer/starting_from.hpp>
#include <graft/vary/breed.hpp>
#include <graft/vary/combinators.hpp>
