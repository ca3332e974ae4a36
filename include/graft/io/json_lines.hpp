#pragma once

#include <graft/io/text_file.hpp>

#include <nlohmann/json.hpp>

namespace graft::io {

/// A JSON value whose objects keep the order of their keys.
using json = nlohmann::ordered_json;

namespace detail {

/// Applies the limits to a line before it is parsed, and counts the keys of its outermost object.
inline std::size_t count_outer_keys(std::string_view line) {
    std::size_t depth = 0;
    std::size_t keys = 0;
    std::size_t outer_keys = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        char const c = line[i];
        if (c == '"') {
            while (++i < line.size() && line[i] != '"') i += line[i] == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            limits::nesting.check(++depth);
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        } else if (c == ':') {
            limits::keys.check(++keys);
            outer_keys += depth == 1 ? 1 : 0;
        }
    }
    return outer_keys;
}

/// The parser's complaint without its code, its place and its echo of the input.
inline std::string cause_of(json::parse_error const& fault) {
    std::string_view cause = fault.what();
    if (auto const dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    return std::string(cause.substr(0, cause.find("; last read")));
}

inline json parse_object(std::string_view line) {
    if (!trimmed(line).starts_with('{'))
        throw bad_input("JSON Lines has one {...} object on each line, not " + excerpt(line));
    require(line.find('\0') == std::string_view::npos, "bad JSON: the line holds a NUL byte");
    auto const keys = count_outer_keys(line);
    try {
        auto object = json::parse(line);
        require(object.size() == keys, "a key occurs twice");
        return object;
    } catch (json::parse_error const& fault) {
        throw bad_input("bad JSON at byte " + std::to_string(fault.byte) + ": " + cause_of(fault));
    } catch (json::out_of_range const&) {
        throw bad_input("a number is too large for a float");
    }
}

/// Calls `action(object, line number)` for each line of `text` that is not blank.
template <class Action>
void for_each_object(std::string const& file, std::string_view text, Action&& action) {
    for_each_line(file, text, [&](std::string_view line, std::size_t number) {
        if (!trimmed(line).empty()) action(parse_object(line), number);
    });
}

} // namespace detail

/// Calls `action(json const&)` with the object on each line of a file, gzipped or not, but for blank lines.
/// A `bad_input` from `action`, or its failure to get a key or a type, is reported with the file and line.
template <class Action>
void for_each_json_line(std::filesystem::path const& path, Action&& action) {
    detail::for_each_object(path.string(), read_text(path), [&](json const& object, std::size_t) {
        try {
            action(object);
        } catch (json::exception const& fault) {
            std::string const message = fault.what();
            throw bad_input(message.substr(message.find("] ") + 2));
        }
    });
}

} // namespace graft::io
