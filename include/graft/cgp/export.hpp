#pragma once

/// A circuit as text for other tools: `to_blif`, `to_verilog`, `to_c` and `to_dot`. Each refuses ports whose
/// counts are not the circuit's.

#include <graft/cgp/export/blif.hpp>
#include <graft/cgp/export/c.hpp>
#include <graft/cgp/export/dot.hpp>
#include <graft/cgp/export/verilog.hpp>
