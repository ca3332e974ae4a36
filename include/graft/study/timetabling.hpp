#pragma once

#include <graft/hyper.hpp>
#include <graft/study/hyper_rows.hpp>
#include <graft/transfer/any.hpp>

namespace graft::study {

struct timetables {
    std::string kind;
    std::vector<hyper::instance> small, large;
};

inline std::array<timetables, 2> timetables_in(instance_folder const& data) {
    return {{{"exams", data.read({"hec-s-92.stu", "sta-f-83.stu", "ute-s-92.stu", "yor-f-83.stu"}),
              data.read({"car-f-92.stu", "rye-s-93.stu", "uta-s-92.stu"})},
             {"courses", data.read({"comp01.ctt", "comp11.ctt", "comp18.ctt"}),
              data.read({"comp06.ctt", "comp07.ctt", "comp10.ctt"})}}};
}

/// From small timetables to large ones, and from one kind to another.
inline plan timetabling_transfer(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan("timetabling-transfer",
                                 "Strings of rules (the constructive GA), evolved rules (GP), strings of "
                                 "moves (the perturbative GA) and weights of moves "
                                 "(the single point), learned on small exam or course timetables and taken "
                                 "to large ones of either kind, and to a school's. Moves are learned on one "
                                 "source, and rules on three or four.",
                                 10);
    auto const kinds = timetables_in(data);
    std::vector<std::pair<std::string, lessons>> for_rules, for_moves;
    for (auto const& [kind, small, large] : kinds) {
        for_rules.push_back({kind, {small, 3000}});
        for_moves.push_back({kind, {{small.back()}, 5'000'000}});
    }
    for (auto const& [kind, small, large] : kinds) {
        add_hyper_rows(whole, size, kind + ": rule strings", hyper::constructive_ga{}, for_rules,
                       {large, 1000});
        auto const label = kind + ": GP rules";
        using any_policy = transfer::any<tree::program_space>;
        add_hyper_row(whole, size, {label}, hyper::rule_gp{}, any_policy(hyper::rule_gp::automatic(0)), {},
                      {large, 1000});
        add_hyper_row(whole, size, {label + ", from " + kind, {label}}, hyper::rule_gp{},
                      any_policy(hyper::rule_gp::automatic()), {small, 3000}, {large, 1000});
        add_hyper_rows(whole, size, kind + ": move strings", hyper::perturbative_ga{}, for_moves,
                       {large, 5'000'000});
        add_hyper_rows(whole, size, kind + ": weights", hyper::single_point{}, for_moves, {large, 5'000'000});
    }
    add_hyper_rows(whole, size, "school: weights", hyper::single_point{}, for_moves,
                   {data.read({"hdtt8req.txt"}), 50'000'000});
    return whole;
}

} // namespace graft::study
