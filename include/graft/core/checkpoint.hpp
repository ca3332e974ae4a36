#pragma once

#include <graft/core/files.hpp>
#include <graft/core/interrupt.hpp>
#include <graft/core/sparse_clock.hpp>
#include <graft/core/state.hpp>

namespace graft {

struct checkpoint_options {
    /// Generations between saves. Unless it is set, a save follows the first generation to end after
    /// `seconds`.
    std::optional<std::uint64_t> every{};
    double seconds = 10;
    bool at_start_and_end = true; ///< of each task, whatever the interval
    /// Describes whatever shapes the search that the engine cannot see, such as an operator's rate. A file
    /// with another label is refused.
    std::string label{};
    /// Once this is true, the run saves and throws `interrupted`. See `interrupt_flag`.
    std::atomic<bool> const* interrupt = nullptr;
};

/// A file from which a sequence of tasks can go on. The same program, run again, gets the results of the
/// tasks that had ended at once, and continues the last from its saved generation, with the policies' state.
class checkpoint {
public:
    /// Reads the file if it exists.
    explicit checkpoint(std::filesystem::path path, checkpoint_options options = {})
        : path_(std::move(path)), options_(std::move(options)) {
        require(options_.every.value_or(1) > 0, "checkpoint: the interval must be at least 1 generation");
        if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) return;
        auto const text = read_file(path_);
        std::string label;
        auto contents = std::tie(label, ended_, latest_);
        at_place(path_.string(), [&] { detail::unseal_value(text, contents, layout); });
        if (label != options_.label)
            throw bad_input(path_.string() + ": saved checkpoint: made with other settings (" +
                            (label.empty() ? "the defaults" : '\'' + label + '\'') + ')');
    }

    /// Takes the next task of the sequence, a `run` or a `task_group`, to its end.
    auto complete(auto& running) {
        if (next_ < ended_.size())
            return at_place(path_.string(), [&] { return running.recall(ended_[next_++]); });
        if (!latest_.empty())
            at_place(path_.string(), [&] { running.load(latest_); });
        else if (options_.at_start_and_end)
            save(running); // finds out now, not after the search, whether the file can be written

        since_save_ = {};
        std::uint64_t unsaved = 0;
        while (!running.done()) {
            if (!interrupting()) running.step();
            if (!due(++unsaved) && !interrupting()) continue;
            save(running);
            unsaved = 0;
            if (interrupting()) throw interrupted("interrupted; the search is saved in " + path_.string());
        }
        if (options_.at_start_and_end && unsaved > 0) save(running);
        // The file keeps the state before the finish, so that a larger budget can continue from it.
        auto found = running.finish();
        ended_.push_back(running.summary());
        latest_.clear();
        ++next_;
        return found;
    }

private:
    static constexpr detail::format layout{"checkpoint", 1};

    bool interrupting() const { return options_.interrupt && *options_.interrupt; }
    bool due(std::uint64_t unsaved) {
        return options_.every ? unsaved >= *options_.every : since_save_.seconds() >= options_.seconds;
    }

    void save(auto& running) {
        latest_ = running.save();
        auto contents = std::tie(options_.label, ended_, latest_);
        write_atomically(path_, detail::sealed_value(contents, layout));
        since_save_ = {};
    }

    std::filesystem::path path_;
    checkpoint_options options_;
    std::vector<std::string> ended_; ///< the summaries of the tasks before the latest
    std::string latest_;
    std::size_t next_ = 0;
    detail::sparse_clock since_save_;
};

} // namespace graft
