#pragma once

#include <graft/io/history/deck_files.hpp>
#include <graft/io/history/digest.hpp>
#include <graft/io/history/parameter.hpp>
#include <graft/io/simulator/options.hpp>

namespace graft::io::history {

/// Whether `<name>` is a placeholder.
inline bool is_parameter_name(std::string_view name) {
    return !name.empty() && !detail::is_digit(name[0]) && std::ranges::all_of(name, [](char c) {
        return c == '_' || detail::is_digit(c) || (detail::lower(c) >= 'a' && detail::lower(c) <= 'z');
    });
}

/// A deck in which `<NAME>` stands for a parameter's value, in any file and outside comments.
class deck_template {
public:
    deck_template(deck_files deck, std::span<parameter const> parameters) : deck_(std::move(deck)) {
        for (std::size_t index = 0; index < deck_.files.size(); ++index) {
            auto const& file = deck_.files[index];
            if (file.is_binary) continue;
            for_each_line(file.origin, file.text, [&](std::string_view line, std::size_t) {
                find_gaps(index, without_comment(line), parameters);
            });
        }
    }

    deck_outline const& outline() const { return deck_.outline; }

    bool uses(std::size_t parameter) const {
        return std::ranges::find(gaps_, parameter, &gap::parameter) != gaps_.end();
    }

    void add_to(digest& sum) const {
        for (auto const& file : deck_.files) sum.add(file.text);
    }

    std::vector<std::string> origins() const {
        std::vector<std::string> paths(deck_.files.size());
        std::ranges::transform(deck_.files, paths.begin(), &deck_files::file::origin);
        return paths;
    }

    /// Writes the deck's files for these values of the parameters.
    void write(std::filesystem::path const& folder, std::span<double const> values) const {
        auto next = gaps_.begin();
        for (std::size_t index = 0; index < deck_.files.size(); ++index) {
            std::string_view const text = deck_.files[index].text;
            auto const path = folder / deck_.files[index].name;
            std::ofstream out(path, std::ios::binary);
            std::size_t done = 0;
            for (; next != gaps_.end() && next->file == index; done = next++->end)
                out << text.substr(done, next->begin - done) << value_text(values[next->parameter]);
            if (!(out << text.substr(done)).flush())
                throw simulation_failure(path.string() + ": cannot be written");
        }
    }

private:
    struct gap {
        std::size_t file, begin, end, parameter;
    };

    /// Twelve digits undo the rounding of a log scale, which alone can change the simulator's time steps.
    static std::string value_text(double value) {
        std::array<char, 32> buffer{};
        return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                             std::chars_format::general, 12)
                                   .ptr};
    }

    void find_gaps(std::size_t file, std::string_view code, std::span<parameter const> parameters) {
        auto const offset = static_cast<std::size_t>(code.data() - deck_.files[file].text.data());
        for (auto open = code.find('<'); open != std::string_view::npos; open = code.find('<', open + 1)) {
            auto const close = code.find_first_of("<>", open + 1);
            auto const name = code.substr(open + 1, close - open - 1);
            if (close == std::string_view::npos || code[close] != '>' || !is_parameter_name(name)) continue;
            auto const named =
                std::ranges::find(parameters, uppered(name), [](auto const& p) { return uppered(p.name); });
            if (named == parameters.end())
                throw bad_input('<' + printable(name) + "> is no parameter of the case");
            gaps_.push_back({file, offset + open, offset + close + 1,
                             static_cast<std::size_t>(named - parameters.begin())});
        }
    }

    deck_files deck_;
    std::vector<gap> gaps_;
};

} // namespace graft::io::history
