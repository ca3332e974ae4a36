#pragma once

#include <graft/hyper/leg.hpp>

#include <sstream>

namespace graft::hyper {

/// Strings of heuristics, which are printed by name and so fit any domain that has some of those names.
class heuristic_strings {
public:
    using genome = letters;

    heuristic_strings(std::span<std::string const> names, std::size_t longest)
        : names_(names.begin(), names.end()), longest_(longest) {
        require(longest > 0, "longest: a string has at least one heuristic");
    }

    std::uint8_t random_gene(rng& random) const {
        return static_cast<std::uint8_t>(random.below(names_.size()));
    }

    letters create(rng& random) const {
        letters string(1 + random.below((longest_ + 1) / 2));
        for (auto& letter : string) letter = random_gene(random);
        return string;
    }

    void repair(letters& string) const { string.resize(std::clamp<std::size_t>(string.size(), 1, longest_)); }

    std::string print(letters const& string) const {
        std::string text;
        for (auto const letter : string) text += (text.empty() ? "" : " ") + names_[letter];
        return text;
    }

    /// Leaves out the heuristics that the domain lacks.
    letters parse(std::string_view text) const {
        letters string;
        std::istringstream words{std::string(text)};
        for (std::string word; words >> word;)
            if (auto const found = std::ranges::find(names_, word); found != names_.end())
                string.push_back(static_cast<std::uint8_t>(found - names_.begin()));
        require(!string.empty(), "the string has none of the domain's heuristics");
        return string;
    }

private:
    std::vector<std::string> names_;
    std::size_t longest_;
};

/// How a GA breeds strings.
struct string_breeding {
    std::size_t longest = 40;
    std::size_t tournament = 4;
    double crossover = 0.5; ///< the rest is mutation

    void check() const { require(crossover >= 0 && crossover <= 1, "crossover: must be between 0 and 1"); }

    /// Crossover cuts the parents at about the same share of their lengths. Mutation replaces a letter with
    /// up to three random ones, or with none.
    void vary(letters& child, letters const& mate, heuristic_strings const& space, rng& random) const {
        auto const cut = [&](letters const& string, double share) {
            return string.begin() +
                   static_cast<std::ptrdiff_t>(share * static_cast<double>(string.size() + 1));
        };
        if (random.chance(crossover) && child != mate) {
            auto const share = random.unit();
            child.erase(cut(child, share), child.cend());
            child.insert(child.end(), cut(mate, share), mate.end());
            return;
        }
        auto at = child.erase(child.begin() + random.between(0, std::ssize(child) - 1));
        for (auto count = random.chance(0.5) ? 1 : random.below(4); count > 0; --count)
            at = child.insert(at, space.random_gene(random));
    }
};

} // namespace graft::hyper
