#pragma once

#include <graft/io/json_lines.hpp>
#include <graft/io/sheet.hpp>

namespace graft::io::detail {

constexpr bool is_text(push::type t) { return t == push::type::string || t == push::type::character; }

/// A CSV cell as a string.
inline std::u32string cell_string(sheet& cases, std::size_t row, std::size_t column,
                                  std::optional<bool> escapes) {
    auto& e = cases.at(row, column);
    auto text =
        e.type() == push::type::string ? std::get<std::u32string>(std::move(e.value)) : from_utf8(e.text);
    auto const first = e.text.find("\\n");
    if (first == std::string_view::npos || escapes == false) return text;
    if (!escapes) {
        e.text.remove_prefix(first > 30 ? first : 0); // so that the excerpt shows it
        throw bad_input(cases.about(row, column) + ", where \\n may be a newline or two characters; "
                                                   "say which with --escapes yes or --escapes no");
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        bool const is_newline = text[i] == '\\' && text[i + 1] == 'n';
        text[kept++] = is_newline ? U'\n' : text[i];
        i += is_newline ? 1 : 0;
    }
    text.resize(kept);
    return text;
}

/// Turns a JSON number or boolean into the text that prints it.
inline void spell_out(push::value& v) {
    std::visit(
        [&]<class T>(T const& scalar) {
            if constexpr (std::is_arithmetic_v<T>) v = from_utf8(json(scalar).dump());
        },
        v);
}

/// Moves an entry out of its sheet, as a value of type `wanted`.
inline push::value take_value(sheet& cases, std::size_t row, std::size_t column, push::type wanted,
                              std::optional<bool> escapes) {
    using push::type;
    auto& e = cases.at(row, column);
    if (cases.csv && is_text(wanted))
        e.value = cell_string(cases, row, column, escapes);
    else if (wanted == type::string)
        spell_out(e.value);
    bool const may_be_thousands = e.seems == look::odd && e.type() == type::real && wanted != type::real;
    if (may_be_thousands || !recast(e.value, wanted))
        throw bad_input(cases.about(row, column) + ", which cannot be read as " + name_of(wanted));
    return std::move(e.value);
}

/// The cases of a sheet, which this uses up. A bare row is a case only if every column is text.
inline std::vector<push::example> take_cases(sheet& cases, signature const& types,
                                             std::optional<bool> escapes) {
    auto wanted = types.inputs;
    wanted.insert(wanted.end(), types.outputs.begin(), types.outputs.end());
    std::ranges::replace(wanted, push::type::printed, push::type::string);
    bool const all_text = std::ranges::all_of(wanted, is_text);

    std::vector<push::example> examples;
    examples.reserve(cases.size());
    for (std::size_t row = 0; row < cases.size(); ++row) {
        if (!all_text && cases.is_bare(row)) continue;
        auto& example = examples.emplace_back();
        example.inputs.reserve(types.inputs.size());
        example.outputs.reserve(types.outputs.size());
        for (std::size_t c = 0; c < wanted.size(); ++c)
            (c < types.inputs.size() ? example.inputs : example.outputs)
                .push_back(take_value(cases, row, c, wanted[c], escapes));
    }
    return examples;
}

} // namespace graft::io::detail
