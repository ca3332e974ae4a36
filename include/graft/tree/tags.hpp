#pragma once

#include <graft/tree/language.hpp>

/// Tag-based modules in trees (Spector, Harrington and Helmuth, 2012).
namespace graft::tree {

/// What becomes of tagged code while a reference runs it.
enum class recursion : std::uint8_t {
    allowed,   ///< it stays, and only the step limit ends a cycle
    suspended, ///< it is out of the store until it has run
    spent      ///< it is removed, as in the authors' code
};

struct tag_options {
    bool silent = false; ///< tagging gives the default value, and does not run the code
    recursion cycles = recursion::allowed;
    std::size_t arguments = 0; ///< adds the reference `call`, with so many, and the terminals `arg0`, ...
    bool is_counted = true;    ///< whether tags and references count in the limits on size and depth
    std::uint32_t tags = 1000;
    std::string suffix{}; ///< of the names, for tags on a second type
};

/// Adds `(tag:N code)`, and `tagged:N`, which runs the closest match, or gives the default if nothing is
/// tagged.
template <value_type T, class World>
void add_tags(language<World>& to, tag_options const& how = {}) {
    require(how.tags > 0 && how.arguments <= 10, "tags: needs a tag, and at most 10 arguments");
    using call_frame = typename machine<World>::call_frame;
    auto const add = [&](std::string const& name, std::size_t arguments, auto does) {
        auto const draw = [tags = how.tags](rng& random) {
            return static_cast<std::uint32_t>(random.below(tags));
        };
        to.template add_symbol<T>({.name = name + how.suffix,
                                   .arguments = std::vector(arguments, to.template type_of<T>()),
                                   .is_function = true,
                                   .is_counted = how.is_counted,
                                   .payload = payload_of<std::uint32_t>(draw)},
                                  does);
    };
    add("tag", 1, [silent = how.silent](machine<World>& on, node const* at) {
        on.tags_for(at).set(from_payload<std::uint32_t>(at->payload), at + 1);
        return silent ? on.default_of(at) : on.evaluate(at + 1);
    });
    auto const refer = [cycles = how.cycles](machine<World>& on, node const* at) {
        auto& store = on.tags_for(at);
        auto const* const match = store.match(from_payload<std::uint32_t>(at->payload));
        if (!match) return on.default_of(at);
        auto const [tag, code] = *match;
        if (cycles != recursion::allowed) store.erase(match);
        call_frame const call{.call = at, .caller = on.arguments};
        auto const result = on.evaluate(code, at->size > 1 ? &call : on.arguments);
        if (cycles == recursion::suspended)
            if (auto const* const newer = store.match(tag); !newer || newer->tag != tag) store.set(tag, code);
        return result;
    };
    add("tagged", 0, refer);
    if (how.arguments > 0) add("call", how.arguments, refer);
    for (std::size_t place = 0; place < how.arguments; ++place)
        to.template add_symbol<T>({.name = "arg" + number_text(place) + how.suffix},
                                  [place](machine<World>& on, node const* at) {
                                      auto const* const call = on.arguments->call;
                                      if (!call || &on.tags_for(call) != &on.tags_for(at))
                                          return on.default_of(at);
                                      auto const* code = call + 1;
                                      for (std::size_t i = 0; i < place; ++i) code += code->size;
                                      return on.evaluate(code, on.arguments->caller);
                                  });
}

} // namespace graft::tree
