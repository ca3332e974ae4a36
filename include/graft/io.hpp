#pragma once

/// Reading files. Link `graft::io`, which adds nlohmann-json and zlib.

#include <graft/io/cases.hpp>
#include <graft/io/json_lines.hpp>
#include <graft/io/table.hpp>
#include <graft/io/truth_tables.hpp>
