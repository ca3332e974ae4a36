#pragma once

#include <graft/core/events.hpp>
#include <graft/io/json_lines.hpp>

#include <boost/hana/fuse.hpp>

namespace graft::io {

inline json to_json(effort const& spent) {
    json counts;
    boost::hana::for_each(spent,
                          boost::hana::fuse([&](auto name, auto count) { counts[name.c_str()] = count; }));
    return counts;
}

} // namespace graft::io
