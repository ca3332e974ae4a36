#pragma once

#include <graft/io/json_lines.hpp>
#include <graft/io/sheet.hpp>

#include <limits>

namespace graft::io::detail {

inline entry read_json_scalar(json const& v) {
    if (v.is_boolean()) return {v.get<bool>()};
    if (v.is_string()) return {from_utf8(v.get_ref<std::string const&>()), {}, look::string};
    if (!v.is_number())
        throw bad_input(v.is_null() ? "null is no value" : "values cannot be nested this way");
    constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    if (v.is_number_unsigned() ? v.get<std::uint64_t>() <= largest : v.is_number_integer())
        return {v.get<std::int64_t>()};
    auto const real = v.get<double>();
    return {real, {}, std::abs(real) < 0x1p63 ? look::plain : look::huge};
}

inline entry read_json(json const& v) {
    if (!v.is_array()) return read_json_scalar(v);
    auto vector = empty_vector(v.size());
    for (auto const& item : v) {
        auto element = read_json_scalar(item);
        if (element.seems == look::huge) vector.seems = look::huge;
        require(append(vector.value, element.value), "the elements of a vector differ in type");
    }
    return vector;
}

/// The first object's keys are the header. Later objects may order them otherwise.
inline sheet json_sheet(std::string const& file, std::string_view text) {
    sheet cases{file};
    for_each_object(file, text, [&](json const& object, std::size_t line) {
        if (cases.lines.empty()) {
            std::vector<std::string> keys;
            for (auto const& item : object.items()) keys.push_back(item.key());
            cases.roles = lay_out(keys);
            auto const count = [&](char c) { return static_cast<std::size_t>(std::ranges::count(text, c)); };
            auto const most_cells = std::min((1 + count('\n')) * cases.width(), count(':'));
            limits::cells.check(most_cells);
            cases.entries.reserve(most_cells);
        }
        for (auto const& c : cases.roles.columns) {
            auto const found = object.find(c.name);
            if (found == object.end()) throw bad_input("the key " + excerpt(c.name) + " is missing");
            cases.entries.push_back(at_place(printable(c.name), [&] { return read_json(*found); }));
        }
        if (object.size() > cases.width())
            for (auto const& item : object.items())
                if (is_standard_name(item.key()) &&
                    std::ranges::count(cases.roles.columns, item.key(), &column::name) == 0)
                    throw bad_input("the key " + excerpt(item.key()) + " is not in the first case");
        cases.lines.push_back(line);
    });
    return cases;
}

} // namespace graft::io::detail
