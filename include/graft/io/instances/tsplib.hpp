#pragma once

#include <graft/io/instances/instance_file.hpp>
#include <graft/problems/domains/tsp.hpp>

namespace graft::io {
namespace detail {

class tsplib_reader {
public:
    explicit tsplib_reader(std::filesystem::path const& path) : in_(path, ":") {
        while (!in_.at_end() && !in_.take_if("eof")) {
            if (in_.number_follows() && size_ > 0) in_.expect_end();
            read(lowered(in_.next("a keyword")));
        }
        if (type_ == "explicit" ? matrix_.empty() : points_.empty())
            in_.refuse(std::string("a TSPLIB file needs DIMENSION, EDGE_WEIGHT_TYPE and then ") +
                       (type_ == "explicit" ? "EDGE_WEIGHT_SECTION" : "NODE_COORD_SECTION"));
    }

    tour::cities cities() && {
        if (type_ == "explicit") return {size_, std::move(matrix_)};
        using enum tour::metric;
        static std::map<std::string, tour::metric> const metrics{
            {"euc_2d", euclid},  {"euc_3d", euclid},    {"ceil_2d", ceiling},  {"att", att},
            {"geo", geo},        {"man_2d", manhattan}, {"man_3d", manhattan}, {"max_2d", maximum},
            {"max_3d", maximum}, {"xray1", xray1},      {"xray2", xray2}};
        if (!metrics.contains(type_))
            throw bad_input("the EDGE_WEIGHT_TYPE " + excerpt(type_) + " is no metric of TSPLIB's");
        return tour::cities(std::move(points_), metrics.at(type_));
    }

private:
    void read(std::string const& key) {
        auto const value = [&] { return in_.at_line_end() ? "" : lowered(in_.next(key)); };
        if (key.ends_with("_section")) return read_section(key);
        if (key == "dimension" && size_ > 0) in_.refuse("there is a second DIMENSION");
        if (key == "dimension") size_ = in_.small("DIMENSION", 1, tour::cities::most_points);
        if (key == "edge_weight_type") type_ = value();
        if (key == "edge_weight_format") layout_ = value();
        if (key == "type")
            if (auto const kind = value(); kind != "tsp" && kind != "atsp")
                in_.refuse("the TYPE is " + excerpt(kind) + ", not TSP or ATSP");
        in_.skip_line();
    }

    void read_section(std::string const& key) {
        if (size_ == 0 || type_.empty())
            in_.refuse("DIMENSION and EDGE_WEIGHT_TYPE must come before the data");
        if (key == "edge_weight_section") return read_matrix();
        if (key == "node_coord_section" && type_ != "explicit") return read_points();
        if (key != "node_coord_section" && key != "display_data_section")
            in_.refuse("graft cannot follow a " + excerpt(key));
        while (in_.number_follows()) in_.next("a number");
    }

    void read_points() {
        bool const has_depth = type_.ends_with("3d") || type_.starts_with("xray");
        points_.assign(size_, {});
        std::vector<std::uint8_t> seen(size_);
        for (std::size_t left = size_; left > 0; --left) {
            auto const city = in_.small("a city", 1, static_cast<int>(size_)) - 1;
            if (seen[city]++ > 0) in_.refuse("the city comes twice");
            points_[city] = {in_.real("a coordinate"), in_.real("a coordinate"),
                             has_depth ? in_.real("a coordinate") : 0};
            in_.expect_line_end(has_depth ? "a city and three coordinates" : "a city and two coordinates");
        }
    }

    /// A triangle by columns is the other triangle by rows.
    void read_matrix() {
        static constexpr std::array layouts{"full_matrix",    "upper_row",      "lower_row",
                                            "upper_diag_row", "lower_diag_row", "upper_col",
                                            "lower_col",      "upper_diag_col", "lower_diag_col"};
        if (std::ranges::count(layouts, layout_) == 0)
            in_.refuse("the EDGE_WEIGHT_FORMAT " + excerpt(layout_) + " is no layout of TSPLIB's");
        if (size_ > 10'000) in_.refuse("a matrix exceeds the limit of 10000 cities");
        bool const full = layout_ == "full_matrix",
                   upper = layout_.starts_with("upper") == layout_.ends_with("row");
        bool const diagonal = layout_.find("diag") != std::string::npos;
        matrix_.assign(size_ * size_, 0);
        for (std::size_t a = 0; a < size_; ++a)
            for (std::size_t b = 0; b < size_; ++b) {
                if (!full && (a == b ? !diagonal : (b > a) != upper)) continue;
                if (a == b) {
                    in_.real("a distance");
                    continue;
                }
                matrix_[a * size_ + b] = in_.small("a distance", -INT32_MAX, INT32_MAX);
                if (!full) matrix_[b * size_ + a] = matrix_[a * size_ + b];
            }
    }

    words in_;
    std::size_t size_ = 0;
    std::string type_, layout_;
    std::vector<tour::point> points_;
    std::vector<int> matrix_;
};

inline hyper::solution read_tour(std::filesystem::path const& path, int size) {
    words in(path, ":");
    while (!in.at_end() && !in.number_follows() && !in.take_if("tour_section")) in.skip_next_line();
    auto order = read_permutation(in, size, "a city");
    while (in.take_if("-1")) {
    }
    if (!in.take_if("eof")) in.expect_end();
    return order;
}

} // namespace detail

/// A TSP or ATSP file of TSPLIB. Solutions are its TOUR files.
inline instance_file read_tsplib(std::filesystem::path const& path) {
    detail::tsplib_reader reader(path);
    auto const job = detail::instance_from(path, [&] { return problems::tsp(std::move(reader).cities()); });
    auto const size = job.as<problems::tsp>()->map->size();
    return {job, detail::counted_from_one, [size](auto const& file) { return detail::read_tour(file, size); },
            [=](auto const& /*order*/) {
                return "NAME : " + printable(job.name) + "\nTYPE : TOUR\nDIMENSION : " + number_text(size) +
                       "\nTOUR_SECTION\n";
            },
            "-1\nEOF\n"};
}

} // namespace graft::io
