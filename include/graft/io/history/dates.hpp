#pragma once

#include <graft/core/numbers.hpp>
#include <graft/io/text.hpp>

#include <chrono>
#include <cmath>
#include <vector>

/// A moment is a number of days since 1 January 1970.
namespace graft::io::history {

/// Moments closer than this are the same: simulators write times in single precision.
inline constexpr double same_moment = 0.005;

inline std::string uppered(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    return result;
}

/// The pieces of `text` between any of the `separators`.
inline std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t") {
    std::vector<std::string_view> words;
    for (std::size_t first = 0; (first = text.find_first_not_of(separators, first)) != std::string_view::npos;
         first += words.back().size())
        words.push_back(text.substr(first, text.find_first_of(separators, first) - first));
    return words;
}

/// From 1 to 12 for an English name or its start, in capitals; otherwise 0.
inline unsigned month_named(std::string_view word) {
    constexpr std::array<std::string_view, 12> names{"JANUARY",   "FEBRUARY", "MARCH",    "APRIL",
                                                     "MAY",       "JUNE",     "JULY",     "AUGUST",
                                                     "SEPTEMBER", "OCTOBER",  "NOVEMBER", "DECEMBER"};
    constexpr std::array<std::pair<std::string_view, unsigned>, 4> also_in_decks{
        {{"MAI", 5}, {"JLY", 7}, {"OKT", 10}, {"DES", 12}}};
    for (unsigned i = 0; i < names.size(); ++i)
        if (word.size() >= 3 && names[i].starts_with(word)) return i + 1;
    for (auto const& [name, month] : also_in_decks)
        if (word == name) return month;
    return 0;
}

/// The part of a day that `hh:mm` or `hh:mm:ss` spells.
inline std::optional<double> time_of_day(std::string_view text) {
    auto const parts = words_of(text, ":");
    if (parts.size() < 2 || parts.size() > 3) return {};
    double days = 0;
    double unit = 1;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        double const per_unit = i == 0 ? 24 : 60;
        auto const count = number_in<double>(parts[i]);
        if (!count || !(*count >= 0 && *count < per_unit)) return {};
        days += *count * (unit /= per_unit);
    }
    return days;
}

/// Reads `2015-01-31`, `31 JAN 2015` or `Jan 31, 2015`, with any usual separators and perhaps a time of day.
inline double read_date(std::string_view text) {
    auto const refusal = [&](std::string const& cause) {
        return bad_input(excerpt(text) + cause + "; write a date as 2015-01-31 or 31 JAN 2015");
    };
    auto date = uppered(detail::trimmed(text));
    std::optional<double> time = 0;
    if (auto const colon = date.find(':'); colon != std::string::npos) {
        if (date.ends_with('Z')) date.pop_back();
        auto const gap = date.find_last_of(" T", colon);
        time = time_of_day(std::string_view(date).substr(gap + 1));
        date.resize(gap == std::string::npos ? 0 : gap);
    }
    auto parts = words_of(date, " \t-/.,'");
    if (!time || parts.size() != 3) throw refusal(" is no date");

    if (month_named(parts[0]) != 0) std::swap(parts[0], parts[1]);
    auto const named = month_named(parts[1]);
    if (parts[0].size() != 4) {
        if (named == 0) throw refusal(" is ambiguous, as such dates begin with the day or with the month");
        std::swap(parts[0], parts[2]);
    }
    if (parts[0].size() != 4) throw refusal(" is ambiguous, as its year lacks the century");
    auto const small = [](std::string_view digits) { return number_in<unsigned char>(digits).value_or(0); };
    auto const year = number_in<int>(parts[0]);
    std::chrono::year_month_day const day{std::chrono::year(year.value_or(0)),
                                          std::chrono::month(named != 0 ? named : small(parts[1])),
                                          std::chrono::day(small(parts[2]))};
    if (!year || !day.ok()) throw refusal(" is not in the calendar");
    return static_cast<double>(std::chrono::sys_days(day).time_since_epoch().count()) + *time;
}

/// The day of a moment, as `2015-01-31`.
inline std::string date_text(double moment) {
    auto const whole = static_cast<int>(std::floor(std::clamp(moment, -1e7, 1e7)));
    std::chrono::year_month_day const day{std::chrono::sys_days(std::chrono::days(whole))};
    auto const two_digits = [](unsigned n) { return (n < 10 ? "-0" : "-") + std::to_string(n); };
    return std::to_string(int{day.year()}) + two_digits(unsigned{day.month()}) +
           two_digits(unsigned{day.day()});
}

} // namespace graft::io::history
