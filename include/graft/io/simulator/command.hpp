#pragma once

#include <graft/io/simulator/start_folder.hpp>
#include <graft/io/simulator/workplace.hpp>

#include <cmath>

namespace graft::io {

namespace detail {

/// Exact, and whole numbers have no exponent, so that a program may read them as integers.
inline std::string input_line(std::span<double const> x) {
    std::string line;
    for (auto const value : x) {
        bool const is_whole = std::abs(value) < 0x1p53 && value == std::trunc(value);
        line += line.empty() ? "" : " ";
        line += is_whole ? number_text(static_cast<std::int64_t>(value)) : number_text(value);
    }
    return line + '\n';
}

/// The numbers on a line that holds nothing else. Commas separate all of them or none, so that decimal
/// commas are not misread.
inline std::optional<std::vector<double>> numbers_on(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with('[') && line.ends_with(']')) line = trimmed(line.substr(1, line.size() - 2));
    std::string_view const separators = line.find(',') == std::string_view::npos ? " \t" : ",";
    std::vector<double> numbers;
    while (!line.empty()) {
        auto const end = std::min(line.find_first_of(separators), line.size());
        std::string word(trimmed(line.substr(0, end)));
        std::ranges::replace(word, 'D', 'E'); // Fortran's exponent
        auto const number = number_in<double>(std::string_view(word).substr(word.starts_with('+') ? 1 : 0));
        if (!number) return {};
        numbers.push_back(*number);
        line = trimmed(line.substr(std::min(end + 1, line.size())));
    }
    return numbers.empty() ? std::nullopt : std::optional(numbers);
}

/// Takes the last line that is not blank off `text`.
inline std::string_view take_last_line(std::string_view& text) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    auto const line = text.substr(text.find_last_of("\r\n") + 1);
    text.remove_suffix(line.size());
    return line;
}

/// The answer is the last line; a log may precede it. Numbers right above it may be part of the answer, so
/// they are refused.
inline std::vector<double> read_answer(std::string const& name, std::string_view const output) {
    auto rest = output;
    auto const line = take_last_line(rest);
    if (line.empty()) throw simulation_failure(name + " printed nothing");
    auto numbers = numbers_on(line);
    if (!numbers)
        throw simulation_failure(name + " did not end with a line of numbers: " + last_words(output));
    if (numbers_on(take_last_line(rest)))
        throw simulation_failure(name +
                                 " ended with several lines of numbers, not one: " + last_words(output, 80));
    return std::move(*numbers);
}

} // namespace detail

/// A shell command that reads the variables as one line, and prints the outputs as its last line. Its
/// folder mirrors the one that is current now, so relative paths work.
inline model command(std::string line) {
    require(line.find_first_not_of(" \t\n") != std::string::npos, "the command is empty");
    detail::start_folder start(line);
    std::vector<std::string> argv{"/bin/sh", "-c", start.anchored(line)};
    return [start = std::move(start), argv = std::move(argv),
            line = std::move(line)](std::span<double const> x, workplace const& place) {
        auto const name = '`' + printable(line, 60) + '`';
        start.mirror_in(place.folder());
        return detail::read_answer(name, place.run_as(name, argv, detail::input_line(x), {start.variable()}));
    };
}

} // namespace graft::io
