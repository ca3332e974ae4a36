#pragma once

#include <graft/core/events.hpp>
#include <graft/core/numbers.hpp>
#include <graft/core/sparse_clock.hpp>

#include <boost/hana/for_each.hpp>
#include <boost/hana/keys.hpp>
#include <boost/hana/members.hpp>

#include <ctime>
#include <ostream>

namespace graft {

/// Redraws one line of a terminal, ten times a second at most, and clears it when the task ends.
class progress_bar {
public:
    explicit progress_bar(std::ostream& terminal) : out_(terminal) {}

    void on_generation(progress const& now) {
        auto const time = clock_.seconds();
        if (time < next_draw_) return;
        next_draw_ = time + 0.1;
        constexpr std::size_t width = 20;
        auto const filled = static_cast<std::size_t>(now.budget_used * width);
        out_ << clear_line << now.task << " [" << std::string(filled, '#') << std::string(width - filled, '.')
             << "] generation " << now.spent.generations << ", error " << now.error << std::flush;
    }
    void on_finish(progress const& /*now*/) {
        out_ << clear_line << std::flush;
        next_draw_ = 0;
    }

private:
    static constexpr std::string_view clear_line = "\r\x1b[K";

    std::ostream& out_;
    detail::sparse_clock clock_;
    double next_draw_ = 0;
};

/// A CSV cell that a spreadsheet shows as text, whatever it holds.
inline std::string csv_text(std::string_view text) {
    std::string cell = "\"";
    if (text.find_first_of("=+-@\t\r") == 0) cell += '\'';
    for (char const c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

/// Writes a header, then a row per generation. One log can follow a whole sequence of tasks.
class csv_log {
public:
    explicit csv_log(std::ostream& file) : out_(file) { out_ << header(); }

    static std::string header() {
        std::string text = "task";
        boost::hana::for_each(boost::hana::keys(effort{}),
                              [&](auto name) { text.append(",").append(name.c_str()); });
        return text + ",error,solved\n";
    }
    static std::string row(progress const& now) {
        auto text = csv_text(now.task);
        boost::hana::for_each(boost::hana::members(now.spent),
                              [&](auto count) { text += ',' + number_text(count); });
        return text + ',' + number_text(now.error) + (now.solved ? ",true\n" : ",false\n");
    }

    void on_generation(progress const& now) { out_ << row(now); }
    void on_finish(progress const& /*now*/) { out_.flush(); }

private:
    std::ostream& out_;
};

/// The CPU time that the process has used, on all threads.
inline double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Adds up the CPU time spent on scoring candidates.
class evaluation_timer {
public:
    void on_evaluating(progress const& /*now*/) { began_ = cpu_seconds(); }
    void on_evaluated(progress const& /*now*/) { seconds_ += cpu_seconds() - began_; }
    double seconds() const { return seconds_; }

private:
    double began_ = 0;
    double seconds_ = 0;
};

} // namespace graft
