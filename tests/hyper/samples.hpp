#pragma once

#include <graft/hyper.hpp>
#include <graft/problems/domains.hpp>

/// Small random instances of every domain.
namespace samples {

using namespace graft;

inline tour::cities scattered(std::size_t count, rng& random) {
    std::vector<tour::point> places(count);
    for (auto& place : places) place = {1000 * random.unit(), 1000 * random.unit()};
    return tour::cities(places);
}

inline tour::cities one_way(std::size_t count, rng& random) {
    std::vector<int> matrix(count * count);
    for (auto& distance : matrix) distance = static_cast<int>(random.below(100));
    return {count, matrix};
}

inline problems::qap assignment(std::size_t size, bool symmetric, rng& random) {
    std::array matrices{std::vector<std::int64_t>(size * size), std::vector<std::int64_t>(size * size)};
    for (auto& matrix : matrices)
        for (std::size_t i = 0; i < matrix.size(); ++i)
            matrix[i] =
                symmetric && i % size < i / size ? matrix[i % size * size + i / size] : random.between(-2, 9);
    return {size, matrices[0], matrices[1]};
}

inline problems::exams exams(std::size_t count, std::size_t periods, rng& random) {
    std::vector<std::vector<int>> students(2 * count);
    for (auto& own : students)
        for (int i = 0; i < 3; ++i) own.push_back(static_cast<int>(random.below(count)));
    return {count, periods, students};
}

inline problems::courses courses(int days, rng& random) {
    auto const draw = [&](int low, int high) { return static_cast<int>(random.between(low, high)); };
    problems::term given{.days = days, .periods_a_day = 4, .seats = {20, 35, 50}};
    while (given.courses.size() < 8)
        given.courses.push_back({draw(0, 5), draw(1, 3), draw(1, 3), draw(10, 55), {draw(0, 4 * days - 1)}});
    for (int first = 0; first < 6; first += 2) given.curricula.push_back({first, first + 1, first + 2});
    return problems::courses(given);
}

inline problems::school school(std::size_t periods, rng& random) {
    std::vector<problems::meeting> meetings(24);
    for (auto& [group, teacher, room] : meetings)
        for (auto* const resource : {&group, &teacher, &room}) *resource = static_cast<int>(random.below(4));
    return {meetings, periods};
}

/// The timetables whose names begin with "tight" have no feasible solution.
inline std::vector<hyper::instance> of_every_domain(std::uint64_t seed) {
    rng random(seed);
    return {{"tsp", problems::tsp(scattered(20, random))},
            {"atsp", problems::tsp(one_way(12, random))},
            {"qap", assignment(9, true, random)},
            {"asymmetric qap", assignment(7, false, random)},
            {"packing", problems::bin_packing(100, problems::uniform_sizes(30, 5, 60, random))},
            {"scenes", problems::random_scenes(10, 70, random)},
            {"exams", exams(20, 14, random)},
            {"tight exams", exams(20, 2, random)},
            {"courses", courses(5, random)},
            {"tight courses", problems::courses({.days = 2,
                                                 .periods_a_day = 2,
                                                 .courses = {{0, 3, 2, 9}, {0, 2, 1, 30}, {1, 2, 2, 5, {1}}},
                                                 .seats = {10, 20}})},
            {"school", school(14, random)},
            {"tight school", school(4, random)}};
}

/// By brute force.
inline double least_over_orders(hyper::instance const& job) {
    auto order = job.start().values;
    std::ranges::sort(order);
    auto least = HUGE_VAL;
    do least = std::min(least, job.score_of(order).cost);
    while (std::ranges::next_permutation(order).found);
    return least;
}

} // namespace samples
