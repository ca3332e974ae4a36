#pragma once

#include <graft/hyper/instance.hpp>
#include <graft/io/instances/words.hpp>

#include <nlohmann/json.hpp>

namespace graft::io {

/// An instance from a file, with the layout of its solutions.
struct instance_file {
    using json = nlohmann::ordered_json;

    hyper::instance job;
    std::function<json(hyper::solution const&)> listed; ///< numbers or rows, as a solution's file has them
    std::function<hyper::solution(std::filesystem::path const&)> read_solution;
    std::function<std::string(hyper::solution const&)> heading{};
    std::string ending{};

    /// A solution as a file's text.
    std::string text_of(hyper::solution const& values) const {
        auto text = heading ? heading(values) : "";
        for (auto const& row : listed(values))
            for (std::size_t left = row.size(); auto const& cell : row)
                text +=
                    (cell.is_string() ? cell.get<std::string>() : cell.dump()) + (--left > 0 ? ' ' : '\n');
        return text + ending;
    }
};

namespace detail {

inline instance_file::json counted_from_one(hyper::solution values) {
    for (auto& value : values) ++value;
    return values;
}

/// Each of 1 to `size` once.
inline hyper::solution read_permutation(words& in, int size, char const* what) {
    hyper::solution order;
    std::vector<std::uint8_t> seen(size);
    while (std::ssize(order) < size)
        if (auto const element = order.emplace_back(in.small(what, 1, size) - 1); seen[element]++ > 0)
            in.refuse(number_text(element + 1) + " comes twice");
    return order;
}

/// A solution that is nothing else.
inline hyper::solution read_order(std::filesystem::path const& path, int size, char const* what) {
    words in(path);
    in.skip_titles();
    auto order = read_permutation(in, size, what);
    in.expect_end();
    return order;
}

/// Names an instance after its file, and puts the file's name before any refusal by `make()`.
hyper::instance instance_from(std::filesystem::path const& path, auto const& make) {
    return at_place(path.string(), [&] { return hyper::instance(without_gz(path).stem().string(), make()); });
}

} // namespace detail
} // namespace graft::io
