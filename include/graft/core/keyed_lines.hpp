#pragma once

#include <graft/core/error.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <utility>

namespace graft {

/// A line `key: value`. Without a colon, its key is empty.
struct keyed_line {
    std::string key;
    std::string value;
    std::size_t number;

    bool is(std::string_view name) const { return boost::iequals(key, name); }
};

/// Reads the layout of graft's files that people write: `graft KIND 1`, then keyed lines, between which blank
/// lines and those that begin with `#` are skipped. `name` stands for the text in messages.
void read_keyed_lines(std::string_view text, std::string const& name, std::string const& kind,
                      auto const& use) {
    auto const check_header = [&, format = "graft " + kind](std::string const& line) {
        if (!boost::istarts_with(line, format))
            throw bad_input("no " + kind + " of graft's: it must begin with '" + format + " 1'");
        if (auto const version = boost::trim_copy(line.substr(format.size())); version != "1")
            throw bad_input(kind + " version '" + version + "' is unknown: this graft reads version 1");
    };
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    bool in_body = false;
    for (std::size_t number = 1; !text.empty(); ++number) {
        auto const end = static_cast<std::size_t>(
            std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }) - text.begin());
        auto const line = boost::trim_copy(std::string(text.substr(0, end)));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (line.empty() || line.starts_with('#')) continue;
        at_line(name, number, [&] {
            if (!std::exchange(in_body, true)) return check_header(line);
            auto const colon = line.find(':');
            use(keyed_line{colon == std::string::npos ? "" : boost::trim_copy(line.substr(0, colon)),
                           boost::trim_copy(line.substr(colon + 1)), number});
        });
    }
    if (!in_body) at_place(name, [&] { check_header(""); });
}

} // namespace graft
