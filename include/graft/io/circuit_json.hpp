#pragma once

#include <graft/cgp/solver.hpp>
#include <graft/io/effort_json.hpp>

namespace graft::io {

/// Everything in it is the same for one seed.
inline json to_json(cgp::solution const& found) {
    json report{
        {"name", found.task}, {"solved", found.solved}, {"error", found.wrong_bits}, {"gates", found.gates}};
    report.update(to_json(found.spent));
    report["solved_after"] = found.solved_after ? to_json(*found.solved_after) : json();
    report["nodes"] = found.best.nodes();
    report["circuit"] = found.text;
    return report;
}

} // namespace graft::io
