#pragma once

#include <graft/core/observers.hpp>

#include <filesystem>
#include <fstream>

namespace graft {

/// A `csv_log` in a file, for runs with a checkpoint: on resuming it drops the rows that followed the save,
/// so the log ends as that of an unbroken run. Without a path it does nothing.
class log_file {
public:
    explicit log_file(std::filesystem::path path = {}) : path_(std::move(path)) {
        if (path_.empty()) return;
        file_.open(path_, std::ios::app | std::ios::binary);
        check();
    }

    void on_generation(progress const& now) {
        if (path_.empty()) return;
        if (!std::exchange(begun_, true)) begin();
        write(csv_log::row(now));
    }

    auto state() { return std::tie(bytes_); }

private:
    void begin() {
        std::error_code no_regular_file;
        bytes_ = std::min<std::uint64_t>(bytes_, std::filesystem::file_size(path_, no_regular_file));
        std::filesystem::resize_file(path_, bytes_, no_regular_file);
        if (bytes_ == 0) write(csv_log::header());
    }
    void write(std::string const& text) {
        file_ << text << std::flush;
        bytes_ += text.size();
        check();
    }
    void check() const {
        if (!file_) throw bad_input(path_.string() + ": cannot be written");
    }

    std::filesystem::path path_;
    std::ofstream file_;
    std::uint64_t bytes_ = 0;
    bool begun_ = false;
};

} // namespace graft
