#pragma once

// The Push language and PushGP.

#include <graft/core/observers.hpp>
#include <graft/push/inspect.hpp>
#include <graft/push/microbench.hpp>
#include <graft/push/presets.hpp>
#include <graft/push/recording.hpp>
#include <graft/push/solver.hpp>
#include <graft/push/tags.hpp>
#include <graft/transfer/archive_file.hpp>
