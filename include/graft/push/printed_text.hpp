#pragma once

#include <graft/push/format.hpp>

namespace graft::push::detail {

/// Turns what a group of cases has printed into text. Whatever all its cases print alike is written once.
class printed_text {
public:
    /// A string for each case of the machine's group. They last until the next call.
    template <class Machine>
    column operator()(Machine& m) {
        memory_.clear();
        parts_.clear();
        auto const printed = m.printed();
        auto const resolve = [&](cell const& c) { return m.values_of(c); };
        for (std::size_t i = 0, room = m.caps.output; i < printed.size() && room > 0;) {
            auto const shared = build<char32_t>(memory_, room, [&](auto& out) {
                for (; i < printed.size() && !out.full() && !differs(m, stack_at(printed, i), printed[i + 1]);
                     i += 2)
                    write(out, stack_at(printed, i), printed[i + 1], resolve, m.lanes().front());
            });
            room -= shared.size();
            part next{{shared.data(), shared.size()}, type::printed, {}};
            if (i < printed.size() && room > 0) {
                next.stack = stack_at(printed, i);
                next.values = m.values_of(printed[i + 1]);
                i += 2;
            }
            parts_.push_back(next);
        }

        if (parts_.empty() || parts_.front().stack == type::printed) {
            texts_[0] = parts_.empty() ? 0 : encode(parts_.front().before);
            return {texts_.data(), 0};
        }
        for (auto const i : m.lanes()) {
            auto const own = build<char32_t>(memory_, m.caps.output, [&](auto& out) {
                for (auto const& [before, stack, values] : parts_) {
                    if (!before.empty()) out.add(before);
                    if (stack != type::printed) write(out, stack, values[i], resolve, i);
                }
            });
            texts_[i] = pack(own.data(), own.size());
        }
        return {texts_.data(), 1};
    }

private:
    /// Shared text, then one value that differs between the cases, unless `stack` is `printed`.
    struct part {
        text before;
        type stack;
        column values;
    };

    static type stack_at(cells printed, std::size_t i) { return static_cast<type>(printed[i]); }
    static bool is_code(type stack) { return stack == type::code || stack == type::exec; }

    static bool differs(auto const& m, type stack, cell c) {
        return m.lanes().size() > 1 &&
               (is_code(stack) ? holds_varying(*decode<code>(c)) : column_machine::varies(c));
    }
    static bool holds_varying(item const& piece) {
        if (!piece.is_block()) return column_machine::varies(piece.payload);
        return std::ranges::any_of(piece.reversed_children(),
                                   [](cell c) { return holds_varying(*decode<code>(c)); });
    }

    [[gnu::always_inline]] static void write(text_builder& out, type stack, cell c, auto const& resolve,
                                             lane i) {
        if (is_code(stack))
            write_code(out, *decode<code>(c), [&](cell literal) { return resolve(literal)[i]; });
        else
            write_plain(out, stack, resolve(c)[i]);
    }

    arena memory_;
    std::vector<part> parts_;
    std::array<cell, batch::capacity> texts_{};
};

} // namespace graft::push::detail
