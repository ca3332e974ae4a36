#pragma once

#include <graft/push/machine/storage.hpp>

namespace graft::push {

/// The part of a machine that a function may use: its memory, its limits, and the means to stop it.
class workspace {
public:
    workspace(limits const& given, std::size_t capacity) : memory(capacity), caps(given.checked()) {}

    /// Ends the run after the present step.
    void halt(status reason) {
        halted_ = reason;
        pause_at_ = 0;
    }

    arena memory;
    limits const caps;

protected:
    std::uint32_t steps_ = 0;
    std::uint32_t pause_at_ = 0;
    status halted_ = status::normal;
};

/// Writes a string or a vector into a buffer, and drops whatever does not fit.
template <class Element>
class builder {
public:
    explicit builder(std::span<Element> buffer)
        : first_(buffer.data()), next_(first_), end_(first_ + buffer.size()) {}

    builder& add(Element element) {
        if (!full()) *next_++ = element;
        return *this;
    }
    builder& add(std::span<Element const> elements) {
        auto const target = extend(elements.size());
        std::copy_n(elements.data(), target.size(), target.data());
        return *this;
    }
    /// As many of `count` more elements as fit, for the caller to fill in.
    std::span<Element> extend(std::size_t count) {
        auto* const first = next_;
        next_ += std::min(count, room());
        return {first, next_};
    }

    std::size_t room() const { return static_cast<std::size_t>(end_ - next_); }
    bool full() const { return next_ == end_; }
    std::span<Element> so_far() const { return {first_, next_}; }

private:
    Element* first_;
    Element* next_;
    Element* end_;
};

/// What `write(builder&)` writes, kept in the arena and cut at `capacity`. `write` must not allocate.
template <class Element>
[[gnu::always_inline]] inline std::span<Element const> build(arena& memory, std::size_t capacity,
                                                             auto const& write) {
    builder<Element> out({memory.reserve<Element>(capacity), capacity});
    write(out);
    memory.commit<Element>(out.so_far().size());
    return out.so_far();
}

[[gnu::always_inline]] inline text build_text(workspace& space, auto const& write) {
    auto const characters = build<char32_t>(space.memory, space.caps.length, write);
    return {characters.data(), characters.size()};
}
[[gnu::always_inline]] inline cells build_list(workspace& space, auto const& write) {
    return build<cell>(space.memory, space.caps.length, write);
}

} // namespace graft::push
