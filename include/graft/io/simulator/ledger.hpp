#pragma once

#include <graft/core/random.hpp>
#include <graft/io/simulator/journal_file.hpp>
#include <graft/io/simulator/journal_text.hpp>
#include <graft/io/simulator/options.hpp>

namespace graft::io::detail {

/// The finished evaluations and their sizes, kept in step with the journal if there is one. Not for
/// several threads at once.
class ledger {
public:
    explicit ledger(simulator_options const& options)
        : head_{options.variables.value_or(0), options.objectives.value_or(0), options.constraints,
                options.extras} {
        for (unsigned char const byte : options.identity) head_.identity = subkey(head_.identity, byte);
        if (!options.journal.empty()) resume(journal_.emplace(options.journal));
    }

    journal_head const& head() const { return head_; }
    simulations const& known() const { return known_; }

    /// The first call fixes the count, and later ones must agree.
    void expect_variables(std::size_t count) {
        require(count > 0, "a simulator needs at least one variable");
        if (head_.variables == 0) head_.variables = count;
        if (head_.variables != count)
            throw bad_input((journal_ ? place(journal_->name(), 1) + ": " : "") +
                            "the evaluations so far have " + number_text(head_.variables) +
                            " variables, not " + number_text(count));
    }

    /// Fixes the number of objectives. Takes out and returns the evaluations that have another.
    simulations settle_objectives(std::size_t count) {
        head_.objectives = count;
        simulations misfits;
        for (auto next = known_.begin(); next != known_.end();)
            if (auto const one = next++;
                !one->second.failed() && one->second.outputs.size() != head_.outputs())
                misfits.insert(known_.extract(one));
        return misfits;
    }

    void record(std::vector<double> const& x, simulation const& result) {
        if (journal_ && written_ != head_) rewrite();
        if (journal_) journal_->append(journal_row(head_, x, result));
        known_.emplace(x, result);
    }

    /// Adds successes from elsewhere, unless their points have outputs already.
    void merge(simulations const& others) {
        for (auto const& [x, result] : others)
            if (auto& own = known_[x]; own.failed()) own = result;
        rewrite();
    }

    /// Lets those of the points that have failed be tried again.
    void pardon(auto const& points) {
        for (auto const& x : points)
            if (auto const found = known_.find(x); found != known_.end() && found->second.failed())
                known_.erase(found);
        rewrite();
    }

    void rewrite() {
        if (journal_) journal_->replace(journal_text(head_, known_));
        written_ = head_;
    }

private:
    void resume(journal_file const& journal) {
        auto const text = journal.read();
        if (text.empty()) return;
        auto [theirs, rows] = read_journal(journal.name(), text);
        // A simulator that has never worked has been mended since, perhaps under another identity.
        if (std::ranges::all_of(rows, [](auto const& row) { return row.second.failed(); })) return;

        auto const where = place(journal.name(), 1);
        if (theirs.identity != head_.identity)
            throw bad_input(where + ": the journal belongs to another simulator; name a new file, and import "
                                    "this one if its results still hold");
        if (head_.variables == 0) head_.variables = theirs.variables;
        if (head_.objectives == 0) head_.objectives = theirs.objectives;
        auto settled = theirs;
        if (settled.objectives == 0) settled.objectives = head_.objectives;
        if (settled != head_)
            throw bad_input(where + ": the journal has " + theirs.sizes() + ", but this run has " +
                            head_.sizes());
        known_ = std::move(rows);
        if (head_.objectives != 0) settle_objectives(head_.objectives);
        if (text.ends_with('\n')) written_ = theirs;
    }

    journal_head head_;
    std::optional<journal_head> written_; ///< none until the file is fit to be appended to
    simulations known_;
    std::optional<journal_file> journal_;
};

} // namespace graft::io::detail
