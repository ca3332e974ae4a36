#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/qap.hpp>

namespace graft::io {
namespace detail {

/// Some of QAPLIB's solutions list each location's facility. Their stated cost tells which.
inline hyper::solution read_assignment(std::filesystem::path const& path, hyper::instance const& job) {
    auto const size = static_cast<int>(job.start().values.size());
    words in(path);
    in.skip_titles();
    in.small("the number of facilities", size, size);
    auto const stated = in.real("the cost");
    auto places = read_permutation(in, size, "a location");
    in.expect_end();
    hyper::solution inverse(size);
    for (int facility = 0; auto const place : places) inverse[place] = facility++;
    return job.score_of(places).cost != stated && job.score_of(inverse).cost == stated ? inverse : places;
}

} // namespace detail

/// QAPLIB's layout: the size, and two matrices. A solution is the size, the cost and each facility's
/// location.
inline instance_file read_qaplib(std::filesystem::path const& path) {
    detail::words in(path);
    in.skip_titles();
    std::size_t const size = in.small("the number of facilities", 1, 1000);
    std::vector<std::int64_t> entries(2 * size * size);
    for (auto& entry : entries)
        entry = in.whole("an entry of a matrix", -1'000'000'000'000, 1'000'000'000'000);
    in.expect_end();
    auto const job = detail::instance_from(path, [&] {
        return problems::qap(size, std::span(entries).first(size * size),
                             std::span(entries).last(size * size));
    });
    return {job, detail::counted_from_one,
            [job](auto const& file) { return detail::read_assignment(file, job); },
            [=](hyper::solution const& places) {
                return number_text(size) + ' ' + number_text(std::llround(job.score_of(places).cost)) + '\n';
            }};
}

} // namespace graft::io
