#pragma once

#include <graft/io/history/deck_reader.hpp>
#include <graft/io/history/observations.hpp>
#include <graft/io/limits.hpp>

#include <set>

namespace graft::io::history {

/// What a deck says of its grid, wells, schedule and output: enough to find most mistakes without a
/// simulation.
class deck_outline {
public:
    /// Takes in a keyword, given in capitals, and reads its records if they matter.
    void note(std::string const& keyword, deck_reader& deck) {
        if (keyword == "SUMMARY" || keyword == "SCHEDULE") in_summary_ = keyword == "SUMMARY";
        if (in_summary_) summary_keywords_.insert(keyword);
        require(keyword != "LAB", "decks in LAB units are not supported");
        if (keyword == "DIMENS") note_size(deck.next_record());
        if (keyword == "START") reports_ = {date_in(deck.next_record())};
        if (keyword == "TSTEP") note_steps(deck.next_record());
        if (keyword != "DATES" && keyword != "WELSPECS") return;
        for (auto record = deck.next_record(); !record.empty(); record = deck.next_record()) {
            if (keyword == "DATES")
                reports_.push_back(date_in(record));
            else
                wells_.insert(uppered(unquoted(record[0])));
        }
    }

    double start() const { return reports_.front(); }
    std::vector<double> const& reports() const { return reports_; } ///< the start, and each report step's end
    grid_index const& size() const { return size_; }

    /// Refuses observations that a run of this deck cannot be compared with.
    void check(observed const& quantity) const {
        if (!quantity.is_map) check_key(quantity);
        for (auto const& row : quantity.rows) {
            at_line(quantity.file, row.line, [&] {
                if (row.moment < start() - same_moment || row.moment > reports_.back() + same_moment)
                    throw bad_input(date_text(row.moment) +
                                    " is outside the deck's schedule, which runs from " + date_text(start()) +
                                    " to " + date_text(reports_.back()));
                if (quantity.is_map) check_in_map(row);
            });
        }
    }

private:
    static double date_in(std::vector<std::string_view> const& record) {
        std::string text;
        for (auto const item : record)
            if (item != "1*") text.append(unquoted(item)) += ' ';
        return read_date(text);
    }

    void note_size(std::vector<std::string_view> const& record) {
        std::vector<double> sizes;
        for (auto const item : record) append_numbers(item, sizes);
        require(sizes.size() == 3 && std::ranges::all_of(sizes, [](double n) { return n >= 1 && n < 1e6; }),
                "DIMENS needs three numbers of cells");
        std::ranges::transform(sizes, size_.begin(), [](double n) { return static_cast<std::size_t>(n); });
    }

    void note_steps(std::vector<std::string_view> const& record) {
        std::vector<double> steps;
        for (auto const item : record) append_numbers(item, steps);
        for (double const days : steps) reports_.push_back(reports_.back() + days);
    }

    /// Reads `365` or `10*365`.
    static void append_numbers(std::string_view item, std::vector<double>& numbers) {
        auto const star = item.find('*');
        auto const count = star == std::string_view::npos ? 1 : number_in<std::size_t>(item.substr(0, star));
        auto digits = uppered(item.substr(star + 1));
        std::ranges::replace(digits, 'D', 'E');
        auto const number = number_in<double>(digits);
        if (!count || !number || !std::isfinite(*number))
            throw bad_input(excerpt(item) +
                            " is not a number; the schedule and the grid's size must be fixed");
        limits::lines.check(*count);
        numbers.insert(numbers.end(), *count, *number);
    }

    void check_key(observed const& quantity) const {
        auto const parts = words_of(quantity.key, ":");
        std::string const keyword(parts.empty() ? "" : parts[0]);
        auto const is_asked = [this](std::string const& word) { return summary_keywords_.contains(word); };
        std::array<std::string, 5> const may_output_it{keyword, "ALL", "FMWSET", "GMWSET", "PERFORMA"};
        if (std::ranges::none_of(may_output_it, is_asked))
            throw bad_input(quantity.about() + "the deck does not output " + excerpt(quantity.key) +
                            ": its SUMMARY section lacks " + printable(keyword));
        if (keyword.starts_with('W') && (parts.size() < 2 || !wells_.contains(std::string(parts[1]))))
            throw bad_input(quantity.about() + excerpt(quantity.key) + " names no well of the deck" +
                            (wells_.empty() ? "" : ", as " + keyword + ':' + *wells_.begin() + " would"));
    }

    void check_in_map(observation const& row) const {
        for (std::size_t axis = 0; axis < size_.size(); ++axis)
            if (row.cell[axis] > size_[axis])
                throw bad_input("ijk"[axis] + (" is " + std::to_string(row.cell[axis])) +
                                ", but the grid ends at " + std::to_string(size_[axis]));
        auto const next = std::ranges::lower_bound(reports_, row.moment - same_moment);
        if (next != reports_.end() && *next > row.moment + same_moment)
            throw bad_input("a map needs a report step on its date, but " + date_text(row.moment) +
                            " lies between those of " + date_text(next[-1]) + " and " + date_text(*next) +
                            "; add it to the deck with DATES");
    }

    grid_index size_{};
    std::vector<double> reports_{read_date("1 JAN 1983")}; ///< the format's default start
    std::set<std::string> wells_, summary_keywords_;
    bool in_summary_ = false;
};

} // namespace graft::io::history
