#pragma once

#include <graft/core/error.hpp>

#include <doctest/doctest.h>
#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

inline std::filesystem::path scratch_path(std::string const& name) {
    return std::filesystem::temp_directory_path() / ("graft-" + std::to_string(getpid()) + '-' + name);
}

/// A temporary file that holds `text`, gzipped if its name ends in `.gz`.
class scratch_file {
public:
    explicit scratch_file(std::string_view text, std::string const& name = "cases.csv")
        : path(scratch_path(name)) {
        if (!name.ends_with(".gz")) {
            std::ofstream(path, std::ios::binary) << text;
            return;
        }
        auto* const file = gzopen(path.c_str(), "wb");
        gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
        gzclose(file);
    }
    scratch_file(scratch_file const&) = delete;
    scratch_file& operator=(scratch_file const&) = delete;
    ~scratch_file() {
        std::error_code ignored;
        remove(path, ignored);
    }

    std::filesystem::path const path;
};

/// A temporary folder, which starts empty.
struct scratch_folder {
    explicit scratch_folder(std::string const& name) : path(scratch_path(name)) { create_directories(path); }
    scratch_folder(scratch_folder const&) = delete;
    scratch_folder& operator=(scratch_folder const&) = delete;
    ~scratch_folder() {
        std::error_code ignored;
        remove_all(path, ignored);
    }

    std::filesystem::path const path;
};

/// The message of the `bad_input` that `action` throws, or nothing.
template <class Action>
std::string refusal(Action const& action) {
    try {
        action();
    } catch (graft::bad_input const& fault) {
        return fault.what();
    }
    return {};
}

/// Checks that a message is one line that starts with the file, and goes on as `expected` does.
inline void check_message(std::string const& message, std::filesystem::path const& file,
                          std::string const& expected) {
    CHECK(message.substr(0, file.string().size() + expected.size()) == file.string() + expected);
    CHECK(message.find('\n') == std::string::npos);
}
