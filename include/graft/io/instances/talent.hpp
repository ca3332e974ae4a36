#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/scenes.hpp>

namespace graft::io {

/// The layout of Smith's and Stuckey's talent scheduling files: a name; the numbers of scenes and actors; for
/// each actor a 0 or 1 for each scene, and a wage; the scenes' durations. A solution is the scenes, in order.
inline instance_file read_scenes(std::filesystem::path const& path) {
    detail::words in(path);
    in.skip_titles();
    auto count = in.small("the number of scenes");
    if (!in.at_line_end() && !in.number_follows()) { // that began the film's name
        in.skip_line();
        in.skip_titles();
        count = in.small("the number of scenes");
    }
    if (count > 2000) in.refuse("exceeds the limit of 2000 scenes");
    std::vector<problems::actor> actors(in.small("the number of actors", 1, 2000));
    for (auto& [scenes, wage] : actors) {
        for (int scene = 0; scene < count; ++scene)
            if (in.small("whether an actor plays", 0, 1) == 1) scenes.push_back(scene);
        wage = in.real("a wage");
    }
    std::vector<double> durations(count);
    for (auto& duration : durations) duration = in.real("a duration");
    in.expect_end();
    return {detail::instance_from(path, [&] { return problems::scenes(durations, actors); }),
            detail::counted_from_one,
            [count](auto const& file) { return detail::read_order(file, count, "a scene"); }};
}

} // namespace graft::io
