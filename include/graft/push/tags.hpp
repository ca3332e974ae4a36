#pragma once

#include <graft/push/language.hpp>

/// Tag-based modules (Spector, Martin, Harrington and Helmuth, 2011).
namespace graft::push {

/// Tags are below this.
inline constexpr std::uint32_t tag_count = 1000;

namespace detail {

inline std::uint32_t tag_of(item const& self) { return static_cast<std::uint32_t>(self.payload); }

/// Code runs next, and a value returns to its stack.
inline void recall(machine_base& m, tagged_value const& stored) {
    m.push(stored.stack == type::code ? type::exec : stored.stack, stored.held);
}

struct tag_top {
    void operator()(auto& m, item const& self) const {
        if (auto const s = self.op->in[0]; m.has(s)) m.tags().set(tag_of(self), {s, m.pop(s)});
    }
};

struct untag {
    void operator()(machine_base& m, item const& self) const {
        if (auto const* const found = m.tags().match(tag_of(self))) m.tags().erase(found);
    }
};

struct tagged {
    void operator()(machine_base& m, item const& self) const {
        if (auto const* const found = m.tags().match(tag_of(self))) recall(m, found->value);
    }
};

struct tagged_when {
    void operator()(auto& m, item const& self) const {
        auto const* const found = m.tags().match(tag_of(self));
        if (!found || !m.has(type::boolean)) return;
        bool const wanted = m.decide(m.peek(type::boolean)) != 0;
        m.pop(type::boolean);
        if (wanted) recall(m, found->value);
    }
};

/// A value of a user's type has no literal, so it cannot become code.
struct tagged_code {
    void operator()(machine_base& m, item const& self) const {
        auto const* const found = m.tags().match(tag_of(self));
        if (!found || found->value.stack >= type::first_custom) return;
        auto const [stack, held] = found->value;
        m.push(type::code, stack < type::code ? encode(make_literal(m, stack, held)) : held);
    }
};

} // namespace detail

/// Adds `tag_STACK` for each of `stacks`, `tagged`, `tagged_when`, `untag`, and if the language has a code
/// stack, `tagged_code`.
inline void add_tags(language& lang, std::vector<type> const& stacks) {
    for (auto const stack : stacks)
        require(stack != type::printed && index_of(stack) < lang.stack_count() && lang.stacks().has(stack),
                "tags: each stack must be one of the language's, and not stdout");
    auto const add = [&](std::string const& name, std::vector<type> const& needed, bool opens, auto meaning) {
        lang.add_control(name, {.stacks = needed, .opens = opens, .variants = tag_count}, meaning);
    };
    add("tagged", {type::exec}, false, detail::tagged{});
    add("tagged_when", {type::exec, type::boolean}, false, detail::tagged_when{});
    add("untag", {}, false, detail::untag{});
    if (lang.stacks().has(type::code)) add("tagged_code", {type::code}, false, detail::tagged_code{});
    for (auto const stack : stacks)
        add("tag_" + std::string(lang.name_of(stack)), {stack}, stack == type::exec, detail::tag_top{});
}

/// The same for every stack that the language has by now.
inline void add_tags(language& lang) {
    std::vector<type> all;
    for (std::size_t i = 0; i < lang.stack_count(); ++i)
        if (auto const s = static_cast<type>(i); s != type::printed && lang.stacks().has(s)) all.push_back(s);
    add_tags(lang, all);
}

} // namespace graft::push
