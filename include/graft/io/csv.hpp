#pragma once

#include <graft/io/limits.hpp>
#include <graft/io/text.hpp>

#include <boost/spirit/home/x3/auxiliary/eoi.hpp>
#include <boost/spirit/home/x3/auxiliary/eps.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive/raw.hpp>
#include <boost/spirit/home/x3/operator.hpp>

#include <vector>

namespace graft::io {

struct cell {
    std::string_view text;
    bool quoted = false;
};

struct dialect {
    char separator = ',';
    bool spaced = false; ///< one space after a separator belongs to the separator
};

namespace detail {

namespace x3 = boost::spirit::x3;

/// What an `x3::raw` parser has matched.
inline std::string_view matched(auto const& context) {
    auto const& range = x3::_attr(context);
    return {range.begin(), range.end()};
}

/// Takes one record off the front of `rest` and appends its cells, with inner quotes still doubled.
/// Returns false, and leaves `rest` as it was, if the record's quotes are broken.
inline bool take_record(std::string_view& rest, dialect form, std::vector<cell>& cells) {
    auto const add = [&cells, start = cells.size()](bool quoted) {
        return [&cells, start, quoted](auto const& context) {
            limits::columns.check(cells.size() - start + 1);
            cells.push_back({matched(context), quoted});
        };
    };
    auto const quote = x3::lit('"');
    auto const in_quotes = quote >> x3::raw[*(~x3::char_('"') | (quote >> quote))][add(true)] >> quote;
    auto const bare = !quote >> x3::raw[*(~x3::char_(form.separator) - '\n')][add(false)];
    auto const separator = x3::lit(form.separator) >> -(x3::eps(form.spaced) >> ' ');
    auto const record =
        ((in_quotes >> *(x3::lit(' ') - form.separator)) | bare) % separator >> ('\n' | x3::eoi);

    auto const* position = rest.data();
    auto const* const end = position + rest.size();
    if (!x3::parse(position, end, record)) return false;
    rest = {position, end};
    return true;
}

} // namespace detail

} // namespace graft::io
