#pragma once

#include <graft/tree/data/goal.hpp>
#include <graft/tree/data/table.hpp>

#include <map>
#include <numeric>
#include <set>

namespace graft::tree {

/// How a table's target is read.
struct labels {
    std::string column;
    std::vector<std::string> classes{}; ///< in order; none for regression
    bool against_rest = false;          ///< the second of two classes stands for every other label
    double origin = 0;                  ///< what regression adds to its program's value

    static constexpr std::size_t most_classes = 100;

    static labels of(table const& data, goal const& wanted) {
        data.check();
        auto const& target = wanted.target.empty() ? data.columns.back() : data.at(wanted.target);
        labels made{target.name};
        at_place(data.name + ": the target '" + target.name + "'", [&] {
            require(!wanted.regression || !wanted.negative, "regression has no negative class");
            if (wanted.regression && !target.is_text()) made.origin = target.origin();
            if (wanted.regression) return;
            made.classes = sorted_labels(target);
            if (wanted.negative) made.set_against_rest(*wanted.negative);
            require(made.classes.size() <= most_classes && (made.against_rest || target.is_text() ||
                                                            std::ranges::none_of(target.values, is_fraction)),
                    "it has fractions or over 100 values, which are no classes; choose regression, or "
                    "another target");
            require(made.classes.size() >= 2, "it needs at least two classes");
        });
        return made;
    }

    /// For each row, the value or the number of the class. A label that is none of the classes gets the
    /// number after the last, and a missing one NaN.
    std::vector<double> read(table const& data) const {
        auto const* const target = data.find(column);
        if (!target) throw bad_input(data.name + ": there is no column '" + column + "'");
        if (classes.empty() && target->is_text())
            throw bad_input(data.name + ": the target '" + column + "' has text; regression needs numbers");
        auto values = target->values;
        std::map<double, double> known;
        for (auto& value : values) {
            if (classes.empty() || std::isnan(value)) continue;
            auto const [entry, is_new] = known.try_emplace(value);
            if (is_new) entry->second = static_cast<double>(class_of(target->text_of(value)));
            value = entry->second;
        }
        return values;
    }

    std::size_t class_of(std::string const& label) const {
        auto const found =
            static_cast<std::size_t>(std::ranges::find(classes, folded(label), folded) - classes.begin());
        return against_rest ? std::min<std::size_t>(found, 1) : found;
    }

private:
    static bool is_fraction(double value) { return value > std::floor(value); }

    static std::vector<std::string> sorted_labels(table::column const& target) {
        std::set<double> values;
        for (auto const value : target.values)
            if (!std::isnan(value)) values.insert(value);
        std::vector<std::string> all(values.size());
        std::ranges::transform(values, all.begin(), [&](double value) { return target.text_of(value); });
        if (target.is_text()) std::ranges::sort(all, {}, folded);
        return all;
    }

    void set_against_rest(std::string label) {
        if (auto const number = number_in<double>(label)) label = number_text(*number + 0.0);
        auto const found = class_of(label);
        if (found == classes.size()) throw bad_input("it has no label '" + label + "'");
        require(classes.size() >= 2, "it needs at least two classes");
        classes = {classes[found], classes.size() == 2 ? classes[1 - found] : "not " + classes[found]};
        against_rest = true;
    }
};

/// How well predictions match the truth, over the rows that have one. What does not apply is NaN.
struct score {
    std::size_t rows = 0;
    double accuracy = NAN;
    double balanced_accuracy = NAN; ///< the mean recall of the classes that occur
    double r_squared = NAN;

    static score of(std::span<double const> predicted, std::span<double const> truth, bool are_classes) {
        std::map<double, std::pair<double, double>> by_class; // right, and all
        double sum = 0, right = 0, squared_errors = 0, squared_deviations = 0, recalls = 0;
        score made;
        for (std::size_t i = 0; i < truth.size(); ++i) {
            if (std::isnan(truth[i])) continue;
            ++made.rows;
            sum += truth[i];
            squared_errors += std::pow(predicted[i] - truth[i], 2);
            if (!are_classes) continue;
            right += predicted[i] == truth[i] ? 1 : 0;
            by_class[truth[i]].first += predicted[i] == truth[i] ? 1 : 0;
            by_class[truth[i]].second += 1;
        }
        auto const count = static_cast<double>(made.rows);
        for (auto const value : truth)
            squared_deviations += std::isnan(value) ? 0 : std::pow(value - sum / count, 2);
        for (auto const& [label, tally] : by_class) recalls += tally.first / tally.second;
        if (!are_classes)
            return {.rows = made.rows,
                    .r_squared = squared_deviations > 0 ? 1 - squared_errors / squared_deviations : NAN};
        return {made.rows, right / count, recalls / static_cast<double>(by_class.size())};
    }

    /// Accuracy, or R squared.
    double usual() const { return std::isnan(accuracy) ? r_squared : accuracy; }
};

} // namespace graft::tree
