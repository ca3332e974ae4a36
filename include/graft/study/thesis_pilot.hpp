#pragma once

#include <graft/study/push_rows.hpp>

/// The pilot experiment of Yifan He's thesis (2023), as it is described and as its code runs it.
namespace graft::study {
namespace detail {

/// The twenty subprograms that the author cut from four solutions, less those that name any of `lacking`.
inline std::vector<transfer::piece> pilot_archive(std::vector<std::string_view> const& lacking) {
    std::vector<transfer::piece> pieces;
    auto const add = [&](char const* source, std::array<std::string, 5> const& texts) {
        for (auto const& text : texts)
            if (std::ranges::none_of(lacking,
                                     [&](auto word) { return text.find(word) != std::string::npos; }))
                pieces.push_back({text, source});
    };
    add("small-or-large", {"exec_if", "input_0 2000 int_gte", "input_0 1000 int_lt", R"("small" print_str)",
                           R"("large" print_str)"});
    add("compare-string-lengths",
        {"input_0 str_length", "input_1 str_length", "input_2 str_length", "int_lt", "bool_and"});
    add("count-odds", {"input_0 vector_int_iterate", "2 int_mod", "exec_if", "1 int_eq", "int_inc"});
    add("median", {"int_min int_max", "int_max int_min", "input_0 input_1", "input_2", "print_int"});
    return pieces;
}

/// The pilot's variation in the author's repository kdps-arm. The half of the children that get no subprogram
/// lose a stretch of its length after UMAD. Under uniform choice alone, the other half get UMAD as well.
struct pilot_variation {
    bool umad_for_all;

    void operator()(offering<push::plushy_space>& slot, auto const& piece, std::size_t ticket) const {
        bool const replaces = slot.random.chance(0.5);
        auto& child = slot.make_child(ticket);
        if (!replaces) slot.given().ticket.reset();
        population<push::genome> const unused;
        breeding<push::plushy_space> context{slot.space, unused, 0, 0, slot.random};
        if (umad_for_all || !replaces) push::mutation{push::thesis::method}(child, context);
        auto const size = std::ssize(piece.genes);
        if (size >= std::ssize(child)) {
            child = piece.genes;
            return;
        }
        auto const first = child.begin() + slot.random.between(0, std::ssize(child) - size - 1);
        if (replaces)
            std::ranges::copy(piece.genes, first);
        else
            child.erase(first, first + size);
    }
};

auto pilot_as_coded(auto chooser, bool umad_for_all) {
    auto policy = transfer::compose<push::genome>(transfer::all_of<>(), std::move(chooser),
                                                  pilot_variation{umad_for_all}, transfer::at_rate(1),
                                                  push::thesis::redrawn_inputs{});
    policy.pieces.keeps_duplicates = true;
    return policy;
}

} // namespace detail

inline plan thesis_pilot(push_scale const& size) {
    auto whole =
        size.empty_plan("thesis-pilot",
                        "Adaptive against uniform choice among the author's hand-made subprograms, on the "
                        "composite tasks C1 and C2: as the thesis describes it, and as its code runs it, "
                        "where the two also differ in their mutation.",
                        21);
    auto how = push::thesis::method;
    how.simplification_steps = 500;
    auto const add = [&](std::string const& label, auto task, std::vector<transfer::piece> const& pieces,
                         std::array<std::uint64_t, 3> successes) {
        auto const published = [&](std::size_t i, std::vector<std::string> const& rivals = {}) {
            return method_options{
                .rivals = rivals, .published = {{task(1).name, successes.at(i)}}, .published_runs = 21};
        };
        compare_on(whole, {task}, size.solvers(push::thesis::settings({.population = 200}), how),
                   label + " PushGP", published(0))
            .add(label + " uniform", stocked(push::thesis::uniform_archive(0.5), pieces), published(1))
            .add(label + " adaptive", stocked(push::thesis::adaptive_archive(0.5), pieces),
                 published(2, {label + " uniform"}))
            .add(label + " uniform, as coded",
                 stocked(detail::pilot_as_coded(transfer::uniform_choice{}, true), pieces), published(1))
            .add(label + " adaptive, as coded",
                 stocked(detail::pilot_as_coded(transfer::success_count{}, false), pieces),
                 published(2, {label + " uniform, as coded"}));
    };
    add("C1", problems::synthesis::small_or_large_long_string, detail::pilot_archive({"vector_"}), {0, 0, 8});
    add("C2", problems::synthesis::median_is_even, detail::pilot_archive({"str", "print_"}), {1, 1, 8});
    return whole;
}

} // namespace graft::study
