#pragma once

#include <graft/io/sheet.hpp>

#include <array>

namespace graft::io::detail {

/// The type with integers widened to floats: types of one family can share a column.
constexpr push::type family_of(push::type t) {
    if (t == push::type::integer) return push::type::real;
    return t == push::type::vector_integer ? push::type::vector_real : t;
}

/// Counts of what the entries of one column look like.
class census {
public:
    void add(entry const& e, bool from_csv) {
        ++looks_[static_cast<std::size_t>(e.seems)];
        if (!from_csv && e.seems != look::string) ++json_values_;
        if (is_empty_vector(e.value))
            ++empty_vectors_;
        else if (e.seems == look::plain)
            ++types_[index_of(e.type())];
    }

    /// Text outnumbers the other values, or words are too frequent to be slips, as in 1, 2, Fizz, 4, Buzz.
    bool is_text() const {
        auto const others = count(look::plain) + count(look::padded) + count(look::huge) + count(look::odd);
        auto const words = count(look::word);
        return count(look::string) > json_values_ || words + count(look::phrase) > others ||
               (words > 1 && 4 * words >= others);
    }

    /// The type of most plain values, if there is one that shows a type.
    std::optional<push::type> commonest() const {
        std::array<std::size_t, kinds> families{};
        for (std::size_t t = 0; t < kinds; ++t) {
            auto const type = static_cast<push::type>(t);
            if (types_[t] > 0)
                families[index_of(family_of(type))] += types_[t] + (is_vector(type) ? empty_vectors_ : 0);
        }
        auto const best = static_cast<std::size_t>(std::ranges::max_element(families) - families.begin());
        if (families[best] == 0) return {};
        auto const family = static_cast<push::type>(best);
        if (types_[best] > 0) return family;
        return is_vector(family) ? push::type::vector_integer : push::type::integer;
    }

private:
    static constexpr std::size_t kinds = index_of(push::type::vector_string) + 1;
    std::size_t count(look l) const { return looks_[static_cast<std::size_t>(l)]; }

    std::array<std::size_t, static_cast<std::size_t>(look::odd) + 1> looks_{};
    std::array<std::size_t, kinds> types_{};
    std::size_t empty_vectors_ = 0;
    std::size_t json_values_ = 0;
};

/// Whether an entry is beyond doubt a value of type `t`.
inline bool fits(entry const& e, push::type t, bool from_csv) {
    if (t == push::type::string) return from_csv || e.seems == look::string;
    if (is_empty_vector(e.value)) return is_vector(t);
    if (e.seems == look::huge) return e.type() == t;
    return e.seems == look::plain && family_of(e.type()) == family_of(t);
}

/// Why an entry leaves the type of its column in doubt.
inline std::string doubt_about(entry const& e, std::optional<push::type> commonest) {
    if (e.seems == look::padded) return ", with a leading zero, so it may be text or a number";
    if (e.seems == look::huge) return ", a whole number beyond 64 bits";
    if (e.seems == look::odd) return ", which may be text or a value in another notation";
    if (commonest) return ", but the column's other values are of type " + name_of(*commonest);
    if (is_empty_vector(e.value)) return " and empty in every row, so the type of its elements is unknown";
    return ", and no other row shows the column's type";
}

/// A type under which a column would load in spite of a doubtful entry.
inline std::optional<push::type> way_out(entry const& e, std::optional<push::type> commonest, bool from_csv) {
    bool const is_not_finite = e.seems == look::absent && e.type() == push::type::real;
    if (is_not_finite || (!commonest && is_empty_vector(e.value))) return e.type();
    if (from_csv) return push::type::string;
    if (e.seems == look::huge) return e.type();
    if (is_vector(e.type()) || (commonest && is_vector(*commonest))) return {};
    return push::type::string;
}

/// A column's type. Where the files leave it open: the reason, and a type to suggest if there is one.
struct verdict {
    std::optional<push::type> type;
    std::string doubt;
};

inline verdict judge(std::span<sheet const> sheets, std::size_t column) {
    census counts;
    for (auto const& s : sheets)
        for (std::size_t row = 0; row < s.size(); ++row) counts.add(s.at(row, column), s.csv.has_value());
    auto const type = counts.is_text() ? push::type::string : counts.commonest();

    for (auto const& s : sheets) {
        for (std::size_t row = 0; row < s.size(); ++row) {
            auto const& e = s.at(row, column);
            if ((type && fits(e, *type, s.csv.has_value())) || s.is_bare(row)) continue;
            return {way_out(e, type, s.csv.has_value()), s.about(row, column) + doubt_about(e, type)};
        }
    }
    return {type.value_or(push::type::string), {}};
}

/// The types that all the sheets, which have the same columns, show together. Refuses to guess.
inline signature infer_types(std::span<sheet const> sheets) {
    signature types;
    std::string doubt;
    for (std::size_t c = 0; c < sheets.front().width(); ++c) {
        auto const found = judge(sheets, c);
        if (!found.type) throw bad_input(found.doubt);
        (c < sheets.front().roles.inputs ? types.inputs : types.outputs).push_back(*found.type);
        if (doubt.empty() && !found.doubt.empty())
            doubt = found.doubt + "; correct it, or read the column as " + name_of(*found.type);
    }
    if (!doubt.empty()) throw bad_input(doubt + " with --types '" + printable(to_string(types), 200) + "'");
    return types;
}

} // namespace graft::io::detail
