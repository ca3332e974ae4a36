#pragma once

#include <graft/io/instances/hdtt.hpp>
#include <graft/io/instances/itc2007.hpp>
#include <graft/io/instances/packing_files.hpp>
#include <graft/io/instances/qaplib.hpp>
#include <graft/io/instances/talent.hpp>
#include <graft/io/instances/toronto.hpp>
#include <graft/io/instances/tsplib.hpp>

namespace graft::io {

struct instance_options {
    std::string domain{};                 ///< tsp, qap, binpacking, exam, course, school or scenes
    std::optional<std::size_t> periods{}; ///< for exam and school
    bool online = false;                  ///< for binpacking
};

/// The domain that a file's name tells, if any.
inline std::string domain_of(std::filesystem::path const& path) {
    auto const name = detail::lowered(detail::without_gz(path).filename().string());
    for (auto const& [ending, domain] : {std::pair(".tsp", "tsp"),
                                         {".atsp", "tsp"},
                                         {".qap", "qap"},
                                         {".bpp", "binpacking"},
                                         {".stu", "exam"},
                                         {".crs", "exam"},
                                         {".ctt", "course"}})
        if (name.ends_with(ending)) return domain;
    return name.starts_with("hdtt") ? "school" : name.starts_with("binpack") ? "binpacking" : "";
}

/// A file, and those beside it that a reader may open too.
inline std::vector<std::filesystem::path> files_of(std::filesystem::path const& path) {
    return {path, detail::sibling(path, ".crs"), detail::sibling(path, ".stu"),
            detail::companion(path, "req", "note"), detail::companion(path, "note", "req")};
}

/// The instances in a standard file. Only OR-Library's packing files hold more than one.
inline std::vector<instance_file> read_instances(std::filesystem::path const& path,
                                                 instance_options const& how = {}) {
    auto const domain = how.domain.empty() ? domain_of(path) : how.domain;
    at_place(path.string(), [&] {
        require(!domain.empty(), "its name does not tell its domain: give that (--domain)");
        require(!how.online || domain == "binpacking", "only bin packing can be online");
    });
    if (domain == "binpacking") return read_packings(path, how.online);
    if (domain == "tsp") return {read_tsplib(path)};
    if (domain == "qap") return {read_qaplib(path)};
    if (domain == "scenes") return {read_scenes(path)};
    if (domain == "exam") return {read_toronto(path, how.periods)};
    if (domain == "course") return {read_itc2007(path)};
    if (domain == "school") return {read_hdtt(path, how.periods)};
    throw bad_input("domain: '" + domain + "' is none of tsp|qap|binpacking|exam|course|school|scenes");
}

} // namespace graft::io
