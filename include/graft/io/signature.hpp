#pragma once

#include <graft/io/text.hpp>
#include <graft/push/value.hpp>

#include <vector>

namespace graft::io {

/// The types of a task's inputs and outputs. An output of type `printed` is read as a string.
struct signature {
    std::vector<push::type> inputs;
    std::vector<push::type> outputs;
    /// The types were listed with no arrow: the file's header says which of them are outputs.
    bool in_column_order = false;

    bool operator==(signature const&) const = default;
};

namespace detail {

inline std::string name_of(push::type t) { return std::string(push::type_names.at(index_of(t))); }

inline push::type parse_type(std::string_view name) {
    std::string known;
    for (std::size_t i = 0; i < push::type_names.size(); ++i) {
        auto const t = static_cast<push::type>(i);
        if (t == push::type::code || t == push::type::exec) continue;
        if (spells(name, push::type_names[i])) return t;
        known += ' ' + name_of(t);
    }
    throw bad_input("--types: " + excerpt(name) + " is none of the types" + known);
}

inline std::vector<push::type> parse_types(std::string_view list) {
    std::vector<push::type> types;
    for (std::size_t start = 0; start <= list.size();) {
        auto const end = std::min(list.find(',', start), list.size());
        types.push_back(parse_type(trimmed(list.substr(start, end - start))));
        start = end + 1;
    }
    return types;
}

inline std::string join(std::vector<push::type> const& types) {
    std::string text;
    for (auto const t : types) text += (text.empty() ? "" : ",") + name_of(t);
    return text;
}

} // namespace detail

/// Reads `int,vector_int->str`, or `int,vector_int,str`, where the last type stands for the outputs until a
/// file's header says otherwise.
inline signature parse_signature(std::string_view text) {
    if (auto const arrow = text.find("->"); arrow != std::string_view::npos)
        return {detail::parse_types(text.substr(0, arrow)), detail::parse_types(text.substr(arrow + 2))};
    require(!text.ends_with('-'),
            "--types: the list ends in \"-\"; put it in quotes, as a shell takes the >");
    auto const types = detail::parse_types(text);
    return {{types.begin(), types.end() - 1}, {types.back()}, true};
}

inline std::string to_string(signature const& types) {
    return detail::join(types.inputs) + (types.in_column_order ? "," : "->") + detail::join(types.outputs);
}

} // namespace graft::io
