#pragma once

#include <graft/push/instructions/exec.hpp>
#include <graft/push/instructions/sequences.hpp>

/// Vectors. Most instructions move cells about and serve all five types; the rest need the element's type.
namespace graft::push::detail {

/// Builds a vector that may hold more than its parts did. One of strings keeps `max_vector_text` characters.
template <bool OfText>
cells grow_list(workspace& space, auto const& write) {
    auto const all = build_list(space, write);
    for (std::size_t i = 0, characters = 0; OfText && i < all.size(); ++i) {
        characters += length_in(all[i]);
        if (characters > max_vector_text) return all.first(i);
    }
    return all;
}

template <bool OfText>
void add_vector_shapes(language& lang, type vec) {
    auto const element = element_of(vec);
    constexpr auto index = type::integer;
    auto const add = [&](std::string_view suffix, std::initializer_list<type> in, type out, auto meaning) {
        lang.add(name_with(lang, "", vec, suffix), in, out, meaning);
    };
    add("_length", {vec}, type::integer, sequence_length);
    add("_empty_vector", {vec}, type::boolean, sequence_is_empty);
    add("_rest", {vec}, vec, without_first<cell>);
    add("_but_last", {vec}, vec, without_last);
    add("_take", {vec, index}, vec, [](cells v, integer n) { return v.first(slice_bound(n, v.size())); });
    add("_subvec", {vec, index, index}, vec, [](cells v, integer a, integer b) {
        return v.first(clamped_index(std::max(a, b), v.size()))
            .subspan(clamped_index(std::min(a, b), v.size()));
    });
    add("_concat", {vec, vec}, vec, [](workspace& w, cells top, cells second) {
        return grow_list<OfText>(w, [&](auto& out) { out.add(top).add(second); });
    });
    add("_conj", {vec, element}, vec, [](workspace& w, cells v, cell last) {
        return grow_list<OfText>(w, [&](auto& out) { out.add(v).add(last); });
    });
    add("_reverse", {vec}, vec, [](workspace& w, cells v) {
        return build_list(
            w, [&](auto& out) { std::reverse_copy(v.begin(), v.end(), out.extend(v.size()).begin()); });
    });
    add("_set_nth", {vec, index, element}, vec, [](workspace& w, cells v, integer n, cell fresh) {
        return v.empty() ? v : grow_list<OfText>(w, [&](auto& out) {
            out.add(v).so_far()[wrapped(n, v.size())] = fresh;
        });
    });
}

/// An element as it goes onto its own stack: within the machine's limits.
template <class T>
cell taken_out(workspace& space, cell element) {
    if constexpr (std::same_as<T, text>)
        return shortened(element, space.caps.length);
    else
        return encode(decode<T>(element));
}

template <class T>
std::optional<cell> nth_element(workspace& space, cells v, integer n) {
    if (v.empty()) return std::nullopt;
    return taken_out<T>(space, v[wrapped(n, v.size())]);
}

template <class T>
auto equal_to(T wanted) {
    return [wanted](cell c) { return decode<T>(c) == wanted; };
}

template <class T>
std::size_t position_of(cells v, T wanted) {
    return static_cast<std::size_t>(std::find_if(v.begin(), v.end(), equal_to(wanted)) - v.begin());
}

/// Runs the top of the exec stack once for each element.
template <class T>
struct iterate {
    void operator()(auto& m, item const& self) const {
        auto const vec = self.op->in[0];
        if (!m.has(vec) || !m.has(type::exec)) return;
        bool const has_more = m.holds(is_longer, m.peek(vec), cell{1});
        bool const has_any = has_more || m.holds(is_longer, m.peek(vec), cell{0});
        auto const v = m.pop(vec);
        if (!has_any) return static_cast<void>(m.pop(type::exec));
        m.push(element_of(vec),
               m.compute([](workspace& w, cells all) { return taken_out<T>(w, all.front()); }, v));
        if (!has_more) return;
        auto const body = m.peek(type::exec);
        schedule(m, &self);
        schedule(m, make_literal(m, vec, m.compute(without_first<cell>, v)));
        m.push(type::exec, body);
    }
};

/// `T` is double, `text`, or an integer for bools, ints and chars alike.
template <class T>
void add_vectors(language& lang, type vec) {
    constexpr bool of_text = std::same_as<T, text>;
    add_vector_shapes<of_text>(lang, vec);
    auto const element = element_of(vec);
    auto const name = [&](std::string_view suffix) { return name_with(lang, "", vec, suffix); };

    lang.add(name("_eq"), {vec, vec}, type::boolean, [](cells a, cells b) {
        return std::ranges::equal(a, b,
                                  [](cell x, cell y) { return x == y || decode<T>(x) == decode<T>(y); });
    });
    lang.add(name("_first"), {vec}, element, [](workspace& w, cells v) { return nth_element<T>(w, v, 0); });
    lang.add(name("_last"), {vec}, element, [](workspace& w, cells v) { return nth_element<T>(w, v, -1); });
    lang.add(name("_nth"), {vec, type::integer}, element,
             [](workspace& w, cells v, integer n) { return nth_element<T>(w, v, n); });
    lang.add(name("_contains"), {vec, element}, type::boolean,
             [](cells v, T wanted) { return position_of(v, wanted) < v.size(); });
    lang.add(name("_index_of"), {vec, element}, type::integer, [](cells v, T wanted) {
        auto const at = position_of(v, wanted);
        return at < v.size() ? static_cast<integer>(at) : -1;
    });
    lang.add(name("_occurrences_of"), {vec, element}, type::integer,
             [](cells v, T wanted) { return std::count_if(v.begin(), v.end(), equal_to(wanted)); });
    lang.add(name("_replace"), {vec, element, element}, vec, [](workspace& w, cells v, T old, cell fresh) {
        if (position_of(v, old) == v.size()) return v;
        return grow_list<of_text>(
            w, [&](auto& out) { std::ranges::replace_if(out.add(v).so_far(), equal_to(old), fresh); });
    });
    lang.add(name("_replace_first"), {vec, element, element}, vec,
             [](workspace& w, cells v, T old, cell fresh) {
                 auto const at = position_of(v, old);
                 return at == v.size()
                            ? v
                            : grow_list<of_text>(w, [&](auto& out) { out.add(v).so_far()[at] = fresh; });
             });
    lang.add(name("_remove"), {vec, element}, vec, [](workspace& w, cells v, T unwanted) {
        if (position_of(v, unwanted) == v.size()) return v;
        return build_list(w, [&](auto& out) {
            for (auto const c : v)
                if (!equal_to(unwanted)(c)) out.add(c);
        });
    });
    add_push_many(lang, name("_push_all"), {element, vec}, [](workspace& w, cells v) {
        if (std::ranges::all_of(v, [&](cell c) { return taken_out<T>(w, c) == c; })) return v;
        return build_list(w, [&](auto& out) {
            for (auto const c : v) out.add(taken_out<T>(w, c));
        });
    });
    lang.add_control(name("_iterate"), {{vec, element, type::exec}, 1}, iterate<T>{});
}

} // namespace graft::push::detail
