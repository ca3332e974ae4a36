#pragma once

#include <graft/push/format.hpp>
#include <graft/push/instructions/sequences.hpp>

/// Strings. Arguments come in stack order: the subject, then the pattern, then the replacement.
namespace graft::push::detail {

inline text as_text(text s) { return s; }
inline text as_text(char32_t const& c) { return {&c, 1}; }

inline bool is_whitespace(char32_t c) {
    constexpr text wide = U"\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000";
    return (c >= 9 && c <= 13) || (c >= 28 && c <= 32) || (c >= 0x2000 && c <= 0x200a) ||
           (c >= 0x85 && wide.find(c) != text::npos);
}

[[gnu::noinline]] inline text joined(workspace& space, text first, text second, text third = {}) {
    return build_text(space, [&](auto& out) { out.add(first).add(second).add(third); });
}

/// Knuth, Morris and Pratt's search.
[[gnu::noinline]] inline std::size_t find_long(text s, text pattern, std::size_t from) {
    std::vector<std::size_t> border(pattern.size());
    auto const extended = [&](std::size_t matched, char32_t next) {
        while (matched > 0 && pattern[matched] != next) matched = border[matched - 1];
        return matched + (pattern[matched] == next ? 1 : 0);
    };
    for (std::size_t i = 1; i < pattern.size(); ++i) border[i] = extended(border[i - 1], pattern[i]);
    for (std::size_t i = from, matched = 0; i < s.size(); ++i) {
        matched = extended(matched, s[i]);
        if (matched == pattern.size()) return i + 1 - matched;
    }
    return text::npos;
}

/// The plain search can take the product of the lengths, so it gets only the cases where that is small.
inline std::size_t find(text s, text pattern, std::size_t from = 0) {
    constexpr std::size_t few = 64;
    return pattern.size() > few && s.size() > from + pattern.size() + few ? find_long(s, pattern, from)
                                                                          : s.find(pattern, from);
}

/// Calls `found(position)` for each match that overlaps no earlier one, while it returns true.
/// The empty pattern matches at every gap.
void for_each_match(text s, text pattern, auto const& found) {
    for (auto at = find(s, pattern); at != text::npos && found(at);)
        at = find(s, pattern, at + std::max<std::size_t>(pattern.size(), 1));
}

inline integer count_matches(text s, text pattern) {
    if (pattern.empty()) return static_cast<integer>(s.size()) + 1;
    integer count = 0;
    for_each_match(s, pattern, [&](std::size_t) { return ++count > 0; });
    return count;
}

/// Replaces the first `count` matches; all of them if it is negative.
[[gnu::noinline]] inline text replaced(workspace& space, text s, text pattern, text replacement,
                                       integer count) {
    if (count == 0 || pattern.size() > s.size() || pattern == replacement) return s;
    std::size_t done = 0;
    bool changed = false;
    auto const result = build_text(space, [&](auto& out) {
        for_each_match(s, pattern, [&](std::size_t at) {
            out.add(s.substr(done, at - done)).add(replacement);
            done = at + pattern.size();
            changed = true;
            return --count != 0 && !out.full();
        });
        if (changed) out.add(s.substr(done));
    });
    return changed ? result : s;
}

/// The pieces, last first; none if the pattern is empty.
inline cells split(workspace& space, text s, text pattern) {
    if (pattern.empty()) return {};
    return build<cell>(space.memory, s.size() + 1, [&](auto& out) {
        std::size_t done = 0;
        for_each_match(s, pattern, [&](std::size_t at) {
            out.add(encode(s.substr(done, at - done)));
            done = at + pattern.size();
            return true;
        });
        std::ranges::reverse(out.add(encode(s.substr(done))).so_far());
    });
}

/// The instructions that exist for a string and for a char as `Part`.
template <class Part>
void add_text_parts(language& lang, type stack) {
    auto const add = [&](std::string_view prefix, auto meaning) {
        lang.add(name_with(lang, prefix, stack), meaning);
    };
    lang.add(name_with(lang, "", stack, "_concat"),
             [](workspace& w, Part a, Part b) { return joined(w, as_text(b), as_text(a)); });
    add("str_insert_", [](workspace& w, text s, Part part, integer n) {
        auto const at = slice_bound(n, s.size());
        return joined(w, s.substr(0, at), as_text(part), s.substr(at));
    });
    add("str_contains_", [](text s, Part part) { return find(s, as_text(part)) != text::npos; });
    add("str_index_of_", [](text s, Part part) { return static_cast<integer>(find(s, as_text(part))); });
    add("str_occurrences_of_", [](text s, Part part) { return count_matches(s, as_text(part)); });
    add("str_replace_first_",
        [](workspace& w, text s, Part a, Part b) { return replaced(w, s, as_text(a), as_text(b), 1); });
    add("str_replace_all_",
        [](workspace& w, text s, Part a, Part b) { return replaced(w, s, as_text(a), as_text(b), -1); });
    add("str_replace_n_", [](workspace& w, text s, Part a, Part b, integer n) {
        return replaced(w, s, as_text(a), as_text(b), n);
    });
    add("str_remove_first_", [](workspace& w, text s, Part a) { return replaced(w, s, as_text(a), {}, 1); });
    add("str_remove_all_", [](workspace& w, text s, Part a) { return replaced(w, s, as_text(a), {}, -1); });
    add("str_remove_n_",
        [](workspace& w, text s, Part a, integer n) { return replaced(w, s, as_text(a), {}, n); });
    add_push_many(lang, name_with(lang, "str_split_on_", stack), {type::string, type::string, stack},
                  [](workspace& w, text s, Part a) { return split(w, s, as_text(a)); });

    struct nth {
        static std::optional<Part> of(text s, integer n) {
            if (s.empty()) return std::nullopt;
            if constexpr (std::same_as<Part, text>)
                return s.substr(wrapped(n, s.size()), 1);
            else
                return s[wrapped(n, s.size())];
        }
    };
    lang.add(name_with(lang, "", stack, "_from_first_char"), [](text s) { return nth::of(s, 0); });
    lang.add(name_with(lang, "", stack, "_from_last_char"), [](text s) { return nth::of(s, -1); });
    lang.add(name_with(lang, "", stack, "_from_nth_char"), [](text s, integer n) { return nth::of(s, n); });
}

/// `s` with `replacement` in place of the character at `n`, by the rules of a slice.
inline text with_nth(workspace& space, text s, integer n, text replacement) {
    auto const after = n == -1 ? s.size() : slice_bound(n + 1, s.size());
    return joined(space, s.substr(0, slice_bound(n, s.size())), replacement, s.substr(after));
}

template <type Source>
void add_str_from(language& lang) {
    if (!lang.stacks().has(Source)) return;
    lang.add(name_with(lang, "str_from_", Source), {Source}, type::string, [](workspace& w, cell c) {
        return build_text(w, [&](auto& out) { write_plain(out, Source, c); });
    });
}

template <class = void>
void add_strings(language& lang) {
    constexpr auto str = type::string;
    add_text_parts<text>(lang, str);
    lang.add("str_eq", [](text a, text b) { return a == b; });
    lang.add("str_length", {str}, type::integer, sequence_length);
    lang.add("str_is_empty_string", {str}, type::boolean, sequence_is_empty);
    lang.add("str_rest", {str}, str, without_first<char32_t>);
    lang.add("str_but_last", {str}, str, without_last);
    lang.add("str_make_empty", [] { return text(); });
    lang.add("str_head", [](text s, integer n) { return s.substr(0, wrapped(n, s.size())); });
    lang.add("str_tail", [](text s, integer n) { return s.substr(s.size() - wrapped(n, s.size())); });
    lang.add("str_drop", [](text s, integer n) { return s.substr(wrapped(n, s.size())); });
    lang.add("str_but_last_n",
             [](text s, integer n) { return s.substr(0, s.size() - wrapped(n, s.size())); });
    lang.add("str_remove_nth", [](workspace& w, text s, integer n) { return with_nth(w, s, n, {}); });
    lang.add("str_reverse", [](workspace& w, text s) {
        return build_text(
            w, [&](auto& out) { std::reverse_copy(s.begin(), s.end(), out.extend(s.size()).begin()); });
    });
    lang.add("str_strip_whitespace", [](text s) {
        while (!s.empty() && is_whitespace(s.front())) s.remove_prefix(1);
        while (!s.empty() && is_whitespace(s.back())) s.remove_suffix(1);
        return s;
    });
    add_str_from<type::boolean>(lang);
    add_str_from<type::integer>(lang);
    add_str_from<type::real>(lang);
    add_str_from<type::character>(lang);
}

} // namespace graft::push::detail
