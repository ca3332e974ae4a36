#pragma once

#include <graft/io/history/deck_outline.hpp>
#include <graft/io/history/output_arrays.hpp>

namespace graft::io::history {

/// The time series that a run has written, at each of its time steps.
class summary_output {
public:
    /// `stem` is the path of the output files without their extension.
    summary_output(std::filesystem::path const& stem, deck_outline const& deck) {
        read_keys(stem, deck.size());
        auto const time = column_of("TIME");
        for (auto const& file : output_files(stem, "UNSMRY", 'S')) {
            for (output_arrays arrays(file); arrays.next();) {
                if (arrays.name() != "PARAMS") continue;
                steps_.push_back(arrays.numbers());
                arrays.expect(steps_.back().size() == keys_.size() && time < keys_.size());
                double const moment = deck.start() + steps_.back()[time];
                arrays.expect(std::isfinite(moment) && (moments_.empty() || moment >= moments_.back()));
                moments_.push_back(moment);
            }
        }
        if (moments_.empty()) throw simulation_failure("the simulator wrote no time series");
    }

    /// Appends the value at each row's moment: linear between time steps, and level before the first.
    void sample(observed const& quantity, std::vector<double>& values) const {
        auto const key =
            column_of(quantity.key) < keys_.size() ? quantity.key : with_short_name(quantity.key);
        auto const column = column_of(key);
        if (key != quantity.key && std::ranges::count(keys_, key) > 1)
            throw bad_input(quantity.about() + "the output cuts names to eight characters, so that " +
                            excerpt(key) + " stands for several; shorten them");
        if (column == keys_.size())
            throw bad_input(quantity.about() + "the deck does not output " + excerpt(quantity.key) +
                            "; add it to the SUMMARY section");
        for (auto const& row : quantity.rows) {
            auto const step = static_cast<std::size_t>(
                std::ranges::lower_bound(moments_, row.moment - same_moment) - moments_.begin());
            if (step == moments_.size())
                throw simulation_failure("the simulation ended on " + date_text(moments_.back()) +
                                         ", before the observation of " + date_text(row.moment));
            double value = steps_[step][column];
            if (step > 0 && moments_[step] > row.moment + same_moment)
                value = std::lerp(steps_[step - 1][column], value,
                                  (row.moment - moments_[step - 1]) / (moments_[step] - moments_[step - 1]));
            if (!std::isfinite(value))
                throw simulation_failure("the simulator's " + quantity.key + " is not finite");
            values.push_back(value);
        }
    }

private:
    std::size_t column_of(std::string const& key) const {
        return static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin());
    }

    /// Flow writes only the first eight characters of a well's or a group's name.
    static std::string with_short_name(std::string key) {
        if (key.find_first_of("CGSW") != 0 || key.find(':') == std::string::npos) return key;
        auto const cut = key.find(':') + 9;
        auto const end = std::min(key.find(':', cut - 8), key.size());
        return cut < end ? key.erase(cut, end - cut) : key;
    }

    /// A keyword's first letter says what else names its vector.
    static std::string key_of(std::string const& keyword, std::string const& name, std::size_t number,
                              grid_index const& size) {
        bool const is_named = !name.empty() && !name.starts_with(":+:");
        auto key = uppered(is_named && !keyword.starts_with('F') ? keyword + ':' + name : keyword);
        if (number == 0 || keyword.find_first_of("ABCRS") != 0) return key;
        if (keyword.find_first_of("BC") != 0) return key + ':' + std::to_string(number);
        auto const cell = number - 1;
        return key + ':' + std::to_string((cell % size[0]) + 1) + ',' +
               std::to_string((cell / size[0] % size[1]) + 1) + ',' +
               std::to_string((cell / size[0] / size[1]) + 1);
    }

    void read_keys(std::filesystem::path const& stem, grid_index const& size) {
        std::vector<std::string> keywords, names;
        std::vector<double> numbers;
        output_arrays arrays(stem.string() + ".SMSPEC");
        while (arrays.next()) {
            if (arrays.name() == "KEYWORDS") keywords = arrays.words();
            if (arrays.name() == "WGNAMES" || arrays.name() == "NAMES") names = arrays.words();
            if (arrays.name() == "NUMS") numbers = arrays.numbers();
        }
        arrays.expect(!keywords.empty() && names.size() == keywords.size() &&
                      numbers.size() == keywords.size());
        for (std::size_t i = 0; i < keywords.size(); ++i) {
            bool const is_numbered = numbers[i] > 0 && numbers[i] < 1e10;
            keys_.push_back(
                key_of(keywords[i], names[i], is_numbered ? static_cast<std::size_t>(numbers[i]) : 0, size));
        }
    }

    std::vector<std::string> keys_;
    std::vector<double> moments_;
    std::vector<std::vector<double>> steps_;
};

} // namespace graft::io::history
