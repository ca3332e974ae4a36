#pragma once

#include <graft/hyper.hpp>
#include <graft/study/hyper_rows.hpp>
#include <graft/transfer/any.hpp>

namespace graft::study {

/// From small timetables to large ones, and from one kind to another.
inline plan timetabling_transfer(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan("timetabling-transfer",
                                 "Strings of rules (the constructive GA), evolved rules (GP), strings of "
                                 "moves (the perturbative GA) and weights of moves "
                                 "(the single point), learned on small exam or course timetables and taken "
                                 "to large ones of either kind, and to a school's. Moves are learned on one "
                                 "source, and rules on three or four.",
                                 10);
    auto const exams = data.read({"hec-s-92.stu", "sta-f-83.stu", "ute-s-92.stu", "yor-f-83.stu"});
    auto const courses = data.read({"comp01.ctt", "comp11.ctt", "comp18.ctt"});
    // A method that perturbs learns on one instance.
    auto const from = [&](std::uint64_t evaluations,
                          bool only_one) -> std::vector<std::pair<std::string, lessons>> {
        return {{"exams", {only_one ? std::vector{exams.back()} : exams, evaluations}},
                {"courses", {only_one ? std::vector{courses.back()} : courses, evaluations}}};
    };
    auto const add = [&](std::string const& kind, std::vector<hyper::instance> const& large,
                         std::size_t own_kind) {
        add_hyper_rows(whole, size, kind + ": rule strings", hyper::constructive_ga{}, from(3000, false),
                       {large, 1000});
        auto const label = kind + ": GP rules";
        auto const [name, taught] = from(3000, false)[own_kind];
        using any_policy = transfer::any<tree::program_space>;
        add_hyper_row(whole, size, {label}, hyper::rule_gp{}, any_policy(hyper::rule_gp::automatic(0)), {},
                      {large, 1000});
        add_hyper_row(whole, size, {label + ", from " + name, {label}}, hyper::rule_gp{},
                      any_policy(hyper::rule_gp::automatic()), taught, {large, 1000});
        add_hyper_rows(whole, size, kind + ": move strings", hyper::perturbative_ga{}, from(5'000'000, true),
                       {large, 5'000'000});
        add_hyper_rows(whole, size, kind + ": weights", hyper::single_point{}, from(5'000'000, true),
                       {large, 5'000'000});
    };
    add("exams", data.read({"car-f-92.stu", "rye-s-93.stu", "uta-s-92.stu"}), 0);
    add("courses", data.read({"comp06.ctt", "comp07.ctt", "comp10.ctt"}), 1);
    add_hyper_rows(whole, size, "school: weights", hyper::single_point{}, from(5'000'000, true),
                   {data.read({"hdtt8req.txt"}), 50'000'000});
    return whole;
}

} // namespace graft::study
