#pragma once

#include <graft/core/error.hpp>
#include <graft/core/numbers.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

namespace graft::cgp {

/// The names of a circuit and of its inputs and outputs.
struct ports {
    std::string name;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;

    bool operator==(ports const&) const = default;
};

/// `stem0` to `stemN`, for N = `count` - 1.
inline std::vector<std::string> numbered(std::string const& stem, std::size_t count) {
    std::vector<std::string> names(count);
    for (std::size_t i = 0; i < count; ++i) names[i] = stem + number_text(i);
    return names;
}

/// What a circuit must compute. In row r, input i has the value of bit i of r. A column holds 64 rows a word,
/// from the lowest bit up.
class truth_table {
public:
    static constexpr std::size_t most_inputs = 20;
    static constexpr std::size_t most_outputs = 1000;

    /// Refuses a size before anything is made of it.
    static void check_size(std::size_t inputs, std::size_t outputs) {
        if (inputs > most_inputs)
            throw bad_input(number_text(inputs) + " inputs are too many to enumerate: the limit is " +
                            number_text(most_inputs));
        if (outputs > most_outputs)
            throw bad_input(number_text(outputs) + " outputs are too many: the limit is " +
                            number_text(most_outputs));
    }

    /// A table in which no row matters yet.
    explicit truth_table(ports names) : names_(std::move(names)) {
        check_size(inputs(), outputs());
        require(inputs() > 0 && outputs() > 0, "a truth table needs an input and an output");
        for (auto const* side : {&names_.inputs, &names_.outputs})
            for (std::set<std::string_view> seen; auto const& name : *side)
                if (!seen.insert(name).second) throw bad_input("two signals are named '" + name + "'");
        ones_.resize(outputs() * words());
        cares_.resize(ones_.size());
    }

    /// Output i of row r is bit i of `function(r)`.
    truth_table(ports names, std::invocable<std::uint64_t> auto const& function)
        : truth_table(std::move(names)) {
        require(outputs() <= 64, "a truth table made of a function has at most 64 outputs");
        for (std::uint64_t row = 0; row < rows(); ++row) {
            auto const bits = static_cast<std::uint64_t>(function(row));
            for (std::size_t i = 0; i < outputs(); ++i) set(row, i, (bits >> i & 1U) != 0);
        }
    }

    ports const& names() const { return names_; }
    void rename(std::string name) { names_.name = std::move(name); }
    std::size_t inputs() const { return names_.inputs.size(); }
    std::size_t outputs() const { return names_.outputs.size(); }
    std::size_t rows() const { return std::size_t{1} << inputs(); }
    std::size_t words() const { return (rows() + 63) / 64; }

    /// Nothing for a don't-care.
    std::optional<bool> at(std::size_t row, std::size_t output) const {
        if ((cares(output)[row / 64] >> row % 64 & 1U) == 0) return {};
        return (ones(output)[row / 64] >> row % 64 & 1U) != 0;
    }
    void set(std::size_t row, std::size_t output, std::optional<bool> value) {
        auto const bit = std::uint64_t{1} << row % 64;
        set_word(row / 64, output, bit, value == true ? bit : 0, value ? bit : 0);
    }
    /// Sets those rows of one word that `rows` names.
    void set_word(std::size_t word, std::size_t output, std::uint64_t rows, std::uint64_t ones,
                  std::uint64_t cares) {
        if (inputs() < 6) rows &= (std::uint64_t{1} << this->rows()) - 1;
        auto const i = output * words() + word;
        cares_.at(i) = (cares_.at(i) & ~rows) | (cares & rows);
        ones_[i] = (ones_[i] & ~rows) | (ones & cares & rows);
    }

    /// The rows in which the output must be 1, and those in which it matters.
    std::span<std::uint64_t const> ones(std::size_t output) const { return column(ones_, output); }
    std::span<std::uint64_t const> cares(std::size_t output) const { return column(cares_, output); }

    /// One word of an input's column.
    static constexpr std::uint64_t input_word(std::size_t input, std::size_t word) {
        if (input >= 6) return std::uint64_t{0} - (word >> (input - 6) & 1U);
        return ~(~std::uint64_t{0} / ((std::uint64_t{1} << (1U << input)) + 1));
    }

    /// The rows in which an output must be 0, and those in which it must be 1.
    std::array<std::size_t, 2> counts(std::size_t output) const {
        std::array<std::size_t, 2> rows{};
        for (std::size_t i = 0; i < words(); ++i) {
            rows[0] += static_cast<std::size_t>(std::popcount(cares(output)[i] & ~ones(output)[i]));
            rows[1] += static_cast<std::size_t>(std::popcount(ones(output)[i]));
        }
        return rows;
    }

    /// One output as a task of its own, named after it.
    truth_table only(std::size_t output) const {
        truth_table part(
            {names_.name + '.' + names_.outputs.at(output), names_.inputs, {names_.outputs[output]}});
        std::ranges::copy(ones(output), part.ones_.begin());
        std::ranges::copy(cares(output), part.cares_.begin());
        return part;
    }

    std::size_t dont_cares() const {
        auto count = rows() * outputs();
        for (auto const word : cares_) count -= static_cast<std::size_t>(std::popcount(word));
        return count;
    }

    bool operator==(truth_table const&) const = default;

private:
    std::span<std::uint64_t const> column(std::vector<std::uint64_t> const& all, std::size_t output) const {
        return std::span(all).subspan(output * words(), words());
    }

    ports names_;
    std::vector<std::uint64_t> ones_, cares_;
};

} // namespace graft::cgp
