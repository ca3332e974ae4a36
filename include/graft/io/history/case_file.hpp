#pragma once

#include <graft/core/keyed_lines.hpp>
#include <graft/io/history/deck_template.hpp>

#include <optional>

namespace graft::io::history {

/// What the lines of a `graft history 1` file say, before the files that they name are read.
struct case_file {
    struct named_file {
        std::filesystem::path path;
        bool is_map = false;
        std::size_t line = 0;
    };
    struct objective {
        std::string name;
        std::vector<std::string> keys; ///< each may end in `*`
        std::size_t line = 0;
    };

    explicit case_file(std::filesystem::path const& path)
        : file(path.string()), name(path.stem().string()), folder_(path.parent_path()) {
        read_keyed_lines(read_text(path), file, "history", [this](keyed_line const& line) { take(line); });
        at_place(file, [this] {
            require(deck.line != 0, "it names no deck; add a line such as 'deck: MODEL.DATA'");
            require(!parameters.empty(),
                    "it has no parameter; add a line such as 'parameter PERM: log 10 1000'");
            require(!tables.empty(), "it names no observations; add a line such as 'series: wells.csv'");
        });
    }

    std::string file, name;
    named_file deck;
    std::vector<named_file> tables;
    std::vector<objective> objectives;
    std::vector<parameter> parameters;
    std::vector<std::size_t> parameter_lines;
    std::vector<double> truth; ///< empty, or one value for each parameter
    double last_day_of_history = std::numeric_limits<double>::infinity();
    std::size_t split_line = 0;

private:
    void take(keyed_line const& line) {
        auto const kind = detail::lowered(line.key.substr(0, line.key.find_first_of(" \t")));
        std::string const subject(detail::trimmed(std::string_view(line.key).substr(kind.size())));
        if (!line.key.empty() && line.value.empty()) throw bad_input(excerpt(line.key) + " has no value");
        if (line.is("name")) {
            name = line.value;
        } else if (line.is("deck")) {
            require(deck.line == 0, "a case has one deck");
            deck = file_in(line);
        } else if (line.is("series") || line.is("maps")) {
            tables.push_back(file_in(line));
        } else if (line.is("history until")) {
            require(std::exchange(split_line, line.number) == 0, "the history has one end");
            last_day_of_history = read_date(line.value);
        } else if (kind == "parameter") {
            take_parameter(subject, line);
        } else if (kind == "objective") {
            take_objective(subject, line);
        } else {
            throw bad_input(excerpt(line.key.empty() ? line.value : line.key) +
                            " is unknown; a line begins with name, deck, series, maps, history until, "
                            "parameter NAME or objective NAME, and a colon");
        }
    }

    named_file file_in(keyed_line const& line) const {
        auto written = line.value;
        if (written.size() > 2 && written.find_first_of("'\"") == 0 && written.back() == written[0])
            written = written.substr(1, written.size() - 2);
        auto const path = path_from(folder_, written);
        if (std::error_code fault; !is_regular_file(path, fault))
            throw bad_input("there is no file " + path.string());
        return {path, line.is("maps"), line.number};
    }

    static double number(std::string_view word) {
        auto const value = number_in<double>(word);
        if (!value || !std::isfinite(*value))
            throw bad_input(excerpt(word) + " is not a number such as 0.25 or 1e3");
        return *value;
    }

    void take_parameter(std::string const& subject, keyed_line const& line) {
        auto const words = words_of(line.value);
        bool const has_truth = words.size() == 5 && detail::spells(words[3], "truth");
        bool const is_log = detail::spells(words[0], "log");
        require((words.size() == 3 || has_truth) && (is_log || detail::spells(words[0], "linear")),
                "write 'parameter NAME: linear LOWER UPPER', or with 'log', and perhaps then 'truth VALUE'");
        require(is_parameter_name(subject),
                "a parameter's name is a letter, then letters, digits and underscores");
        for (auto const& earlier : parameters)
            if (uppered(earlier.name) == uppered(subject))
                throw bad_input("two parameters are named " + subject);

        parameter const p{subject, number(words[1]), number(words[2]),
                          is_log ? parameter::scaling::log : parameter::scaling::linear};
        require(!is_log || p.lower > 0, "a log scale needs bounds above 0");
        require(p.lower <= p.upper, "the lower bound is above the upper one");
        require(parameters.empty() || has_truth != truth.empty(),
                "give a truth for all parameters or for none");
        if (has_truth) {
            truth.push_back(number(words[4]));
            require(truth.back() >= p.lower && truth.back() <= p.upper, "the truth is outside the bounds");
        }
        parameters.push_back(p);
        parameter_lines.push_back(line.number);
    }

    void take_objective(std::string const& subject, keyed_line const& line) {
        require(!subject.empty(), "write 'objective NAME: COLUMN ...'");
        if (std::ranges::count(objectives, subject, &objective::name) > 0)
            throw bad_input("two objectives are named " + excerpt(subject));
        objectives.push_back({subject, {}, line.number});
        for (auto const word : words_of(line.value))
            objectives.back().keys.push_back(uppered(word.substr(0, word.find_last_not_of(',') + 1)));
    }

    std::filesystem::path folder_;
};

} // namespace graft::io::history
