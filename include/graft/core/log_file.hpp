#pragma once

#include <graft/core/files.hpp>
#include <graft/core/observers.hpp>

namespace graft {

/// A `csv_log` in a file, for runs with a checkpoint: on resuming it drops the rows that followed the save,
/// so the log ends as that of an unbroken run. A file that is not the one that it wrote is begun afresh.
/// Without a path it does nothing.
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

    auto state() { return std::tie(bytes_, sum_); }

private:
    void begin() {
        if (bytes_ > 0 && detail::running_checksum(read_file(path_).substr(0, bytes_)) != sum_)
            bytes_ = sum_ = 0;
        std::error_code no_regular_file;
        std::filesystem::resize_file(path_, bytes_, no_regular_file);
        if (bytes_ == 0) write(csv_log::header());
    }
    void write(std::string const& text) {
        file_ << text << std::flush;
        bytes_ += text.size();
        sum_ = detail::running_checksum(text, sum_);
        check();
    }
    void check() const {
        if (!file_) throw bad_input(path_.string() + ": cannot be written");
    }

    std::filesystem::path path_;
    std::ofstream file_;
    std::uint64_t bytes_ = 0, sum_ = 0; ///< of what it has written
    bool begun_ = false;
};

} // namespace graft
