#pragma once

// The graft program, run as a user runs it.

#include <support/scratch_file.hpp>

#include <graft/io/json_lines.hpp>

#include <sys/wait.h>

using graft::io::json;
using graft::io::read_text;

struct program_run {
    int status;
    std::string out, err;

    json tasks() const { return json::parse(out)["tasks"]; }
};

inline std::string quote(std::filesystem::path const& path) { return " '" + path.string() + "' "; }

inline program_run graft_with(std::string const& arguments) {
    scratch_file const out("", "stdout");
    scratch_file const err("", "stderr");
    auto const status = std::system(
        (quote(GRAFT_PROGRAM) + arguments + " >" + quote(out.path) + "2>" + quote(err.path)).c_str());
    return {WEXITSTATUS(status), read_text(out.path), read_text(err.path)};
}

inline void check_refused(std::string const& arguments, std::string const& cause) {
    auto const [status, out, err] = graft_with(arguments);
    INFO(arguments, " said ", err);
    CHECK(status == 2);
    CHECK(std::ranges::count(err, '\n') == 1);
    CHECK(err.find(cause) != std::string::npos);
}
