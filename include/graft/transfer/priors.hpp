#pragma once

#include <graft/transfer/shelf.hpp>

#include <sstream>

/// What a chooser believes before it has tried anything. A prior multiplies the weights of a shelf's pieces.
namespace graft::transfer {

template <class P>
concept prior = std::invocable<P const&, shelf const&, std::span<double>>;

/// From 0 to 1: the share of their input types, and of their output types, that two signatures have in
/// common.
inline double signature_similarity(std::string_view a, std::string_view b) {
    std::map<std::pair<bool, std::string>, std::array<double, 2>> counts; // by side of the arrow, and type
    for (std::size_t which = 0; which < 2; ++which) {
        std::istringstream words{std::string(which == 0 ? a : b)};
        bool output = false;
        for (std::string word; words >> word;) {
            output = output || word == "->";
            if (word != "->") counts[{output, word}].at(which) += 1;
        }
    }
    double similarity = 0;
    for (bool const side : {false, true}) {
        double shared = 0;
        double all = 0;
        for (auto const& [type, count] : counts) {
            if (type.first != side) continue;
            shared += std::ranges::min(count);
            all += std::ranges::max(count);
        }
        similarity += all == 0 ? 0.5 : 0.5 * shared / all;
    }
    return similarity;
}

struct by_signature {
    double operator()(piece const& from, shelf const& to) const {
        return signature_similarity(from.signature, to.signature);
    }
};

/// Favours the pieces of similar tasks. `measure(piece, shelf)` gives 0 to 1, and is asked once for each
/// source. A piece of an equal task weighs 1 + `strength` times one of a wholly different task.
template <class Measure = by_signature>
struct similarity {
    Measure measure{};
    double strength = 3;

    void operator()(shelf const& pieces, std::span<double> weights) const {
        double factor = 1;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            auto const& next = pieces[i];
            if (i == 0 || next.source != pieces[i - 1].source || next.signature != pieces[i - 1].signature)
                factor = 1 + strength * measure(next, pieces);
            weights[i] *= factor;
        }
    }
};

template <class Measure, class... Strength>
similarity(Measure, Strength...) -> similarity<Measure>;

/// Gives `share` of all weight to the pieces that have helped earlier tasks, in proportion to that help.
struct remembered_usefulness {
    double share = 0.25;

    void operator()(shelf const& pieces, std::span<double> weights) const {
        double plain = 0;
        double useful = 0;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            plain += weights[i];
            useful += weights[i] * pieces[i].usefulness();
        }
        if (useful == 0) return;
        for (std::size_t i = 0; i < pieces.size(); ++i)
            weights[i] *= 1 - share + share * plain / useful * pieces[i].usefulness();
    }
};

} // namespace graft::transfer
