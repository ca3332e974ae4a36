#pragma once

#include <graft/cgp/circuit.hpp>
#include <graft/cgp/columns.hpp>
#include <graft/cgp/error_weights.hpp>

#include <boost/align/aligned_allocator.hpp>
#include <boost/core/noinit_adaptor.hpp>

#include <numeric>
#include <ranges>

namespace graft::cgp {

/// Finds the error of each output of a circuit on a table. One thread uses it at a time.
///
/// It keeps the columns of the last parent's active nodes, and for each of them its cone: the nodes that it
/// feeds. A child is never built. The simulator computes the cones of the nodes that a move alters and the
/// nodes that it wakes, and reads the rest from the parent.
class simulator {
public:
    /// For circuits of `nodes` nodes whose gates have at most `arity` inputs.
    simulator(truth_table const& table, std::size_t nodes, std::size_t arity,
              kernel::tier simd = kernel::best_tier())
        : inputs_(table.inputs()), first_output_(inputs_ + nodes), signals_(first_output_ + table.outputs()),
          words_(table.words() == 2 ? 4 : table.words()), columns_(2 * first_output_ * words_),
          wanted_(3 * table.outputs() * words_), kept_(signals_), kept_place_(signals_, asleep),
          cone_at_(signals_), nodes_(signals_), difference_(signals_),
          list_(signals_ + detail::signal_set::slack),
          compute_((arity == 3 ? detail::column_kernel<3> : detail::column_kernel<2>)(kernel::checked(simd),
                                                                                      words_)),
          plan_(arity == 3 ? planner_for<3>(simd) : planner_for<2>(simd)) {
        require(2 * first_output_ <= asleep, "the circuit has too many nodes");
        due_.resize(signals_);
        for (std::size_t i = 0; i < inputs_ * words_; ++i)
            columns_[i] = truth_table::input_word(i / words_, i % words_);
        for (std::size_t i = 0; i < table.outputs(); ++i) {
            error_weights const weights(table, i);
            surcharges_.push_back(weights.surcharge);
            auto* const wanted = &wanted_[3 * i * words_];
            std::ranges::copy(table.ones(i), wanted);
            std::ranges::copy(table.cares(i), wanted + words_);
            for (std::size_t j = 0; j < words_; ++j)
                wanted[2 * words_ + j] = weights.rare_value ? wanted[j] : wanted[words_ + j] & ~wanted[j];
        }
        std::iota(kept_place_.begin(), kept_place_.begin() + static_cast<std::ptrdiff_t>(inputs_), 0);
        for (std::size_t i = 0; i < inputs_; ++i)
            cone_at_[i] = static_cast<std::uint32_t>(i * due_.words().size());
        place_ = kept_place_;
    }

    /// From now on, an error is a plain count of wrong rows.
    void drop_surcharges() { std::ranges::fill(surcharges_, 0); }

    /// Writes each output's error.
    void score(circuit const& genome, std::span<double> errors) {
        check(genome);
        for (auto const at : genome.active()) nodes_[at] = unpacked(packed(genome[at].word()));
        compute(std::ranges::copy(genome.active(), list_.data()).out, errors.data());
        for (auto const at : genome.active()) nodes_[at] = kept_[at];
        place_ = kept_place_;
    }

    /// `errors` holds the parent's, and gets the child's. Tells whether the move altered an active gene.
    bool score(circuit const& parent, edit const& move, std::span<double> errors) {
        if (queue_.size() <= signals_ + move.changes().size())
            queue_.resize(signals_ + move.changes().size() + 1);
        auto* hits_end = queue_.data();
        for (auto const& next : move.changes()) {
            *hits_end = next.at;
            hits_end += parent.is_altered_by(next) ? 1 : 0;
        }
        if (hits_end == queue_.data()) return false;
        if (parent.stamp() != stamp_) keep(parent);

        overlay(parent, move);
        compute(plan_.list_due(this, &parent, hits_end), errors.data());
        clear_overlay(move);
        for (auto const* hit = queue_.data(); hit != hits_end; ++hit) nodes_[*hit] = kept_[*hit];
        std::ranges::copy(kept_place_, place_.begin());
        return true;
    }

    /// The active nodes of the child.
    std::size_t count_gates(circuit const& parent, edit const& move) {
        queue_.resize(std::max(queue_.size(), signals_ + 1));
        std::fill(place_.begin() + static_cast<std::ptrdiff_t>(inputs_), place_.end(), asleep);
        std::iota(queue_.data(), queue_.data() + parent.outputs(), static_cast<signal_id>(first_output_));
        overlay(parent, move);
        auto const* const end = wake<3>(parent, queue_.data() + parent.outputs(), [](signal_id, packed) {});
        clear_overlay(move);
        place_ = kept_place_;
        return static_cast<std::size_t>(end - queue_.data()) - parent.outputs();
    }

private:
    using packed = detail::packed_node;
    using words = std::vector<std::uint64_t,
                              boost::noinit_adaptor<boost::alignment::aligned_allocator<std::uint64_t, 64>>>;

    /// The place of a node that has no column.
    static constexpr std::uint16_t asleep = 0x8000;

    static node unpacked(packed genes) { return std::bit_cast<node>(genes.word()); }

    void check(circuit const& genome) const {
        require(genome.inputs() == inputs_ && genome.first_output() == first_output_ &&
                    genome.signals() == signals_,
                "the circuit has another size than the task's");
    }

    void compute(signal_id* list_end, double* errors) {
        *list_end = circuit::open;
        detail::column_job const job{nodes_.data(),      place_.data(), columns_.data(), wanted_.data(),
                                     surcharges_.data(), words_,        first_output_};
        compute_(&job, list_.data(), errors);
    }

    // The child's genes are the parent's, and the bits in which they differ.

    void overlay(circuit const& parent, edit const& move) {
        for (auto const& [at, gene, value] : move.changes())
            difference_[at].set(gene, parent[at][gene] ^ value);
    }
    void clear_overlay(edit const& move) {
        for (auto const& next : move.changes()) difference_[next.at] = {};
    }

    /// Visits the queued nodes, and queues all that is asleep and that they read. Returns the queue's end.
    template <std::size_t Arity>
    [[gnu::always_inline]] signal_id* wake(circuit const& parent, signal_id* end, auto const& visit) {
        auto* const place = place_.data();
        auto const* const nodes = &parent[0];
        auto const* const difference = difference_.data();
        for (auto const* next = queue_.data(); next != end; ++next) {
            packed const genes(nodes[*next].word() ^ difference[*next].word());
            visit(*next, genes);
#pragma GCC unroll 3
            for (std::size_t i = 0; i < Arity; ++i) {
                unsigned const was = place[genes[i]];
                place[genes[i]] = was % asleep;
                *end = genes[i];
                end += was / asleep;
            }
        }
        return end;
    }

    /// Lists the nodes to compute and the outputs to score. The queue holds the nodes that the move alters.
    template <std::size_t Arity>
    struct list_due {
        [[gnu::always_inline]] static signal_id* run(simulator* self, circuit const* parent,
                                                     signal_id* hits_end) {
            auto const due = self->due_.words();
            for (auto const* hit = self->queue_.data(); hit != hits_end; ++hit)
                unite(due.data(), &self->cones_[self->cone_at_[*hit]], due.size());
            self->wake<Arity>(*parent, hits_end,
                              [due, nodes = self->nodes_.data()](std::size_t at, packed genes) {
                                  nodes[at] = unpacked(genes);
                                  due[at / 64] |= std::uint64_t{1} << at % 64;
                              });
            return self->due_.take(self->list_.data());
        }
    };

    [[gnu::always_inline]] static void unite(std::uint64_t* set, std::uint64_t const* other,
                                             std::size_t size) {
        using block = detail::lanes<detail::signal_set::words_at_once>;
        for (std::size_t i = 0; i < size; i += detail::signal_set::words_at_once)
            *reinterpret_cast<block*>(set + i) |= *reinterpret_cast<block const*>(other + i);
    }

    /// A node's cone is itself and the cones of its readers. Those of the inputs are never used.
    template <std::size_t Arity>
    struct find_cones {
        [[gnu::always_inline]] static void run(simulator* self, circuit const* parent) {
            auto const active = parent->active();
            auto const size = self->due_.words().size();
            auto const inputs = self->inputs_;
            self->cones_.assign((inputs + active.size()) * size, 0);
            auto* const cones = self->cones_.data();
            auto* const cone_at = self->cone_at_.data();
            auto const* const nodes = self->nodes_.data();
            for (std::size_t place = inputs * size; auto const at : active) {
                cone_at[at] = static_cast<std::uint32_t>(place);
                cones[place + at / 64] = std::uint64_t{1} << at % 64;
                place += size;
            }
            for (auto const at : active | std::views::reverse) {
                auto const first =
                    at / 256U * detail::signal_set::words_at_once; // a cone has no earlier signal
#pragma GCC unroll 3
                for (std::size_t i = 0; i < Arity; ++i)
                    unite(cones + cone_at[nodes[at][i]] + first, cones + cone_at[at] + first, size - first);
            }
        }
    };

    /// Makes `parent` the kept one. Nodes that it shares with the last keep their columns.
    void keep(circuit const& parent) {
        check(parent);
        // For now, `place_` marks as asleep the nodes whose columns are out of date.
        std::fill(kept_place_.begin() + static_cast<std::ptrdiff_t>(inputs_), kept_place_.end(), asleep);
        auto* end = list_.data();
        for (auto const at : parent.active()) {
            packed const genes(parent[at].word());
            auto const stale =
                (unsigned{place_[at]} | place_[genes[0]] | place_[genes[1]] | place_[genes[2]]) / asleep |
                (kept_[at].word() != genes.word() ? 1U : 0U);
            kept_[at] = nodes_[at] = unpacked(genes);
            kept_place_[at] = at;
            place_[at] = static_cast<std::uint16_t>(stale * asleep);
            *end = at;
            end += at < first_output_ ? stale : 0;
        }
        place_ = kept_place_;
        compute(end, nullptr);
        plan_.find_cones(this, &parent);
        stamp_ = parent.stamp();
    }

    struct planner {
        signal_id* (*list_due)(simulator*, circuit const*, signal_id*);
        void (*find_cones)(simulator*, circuit const*);
    };
    template <std::size_t Arity>
    static planner planner_for(kernel::tier simd) {
        auto const i = static_cast<std::size_t>(simd);
        return {kernel::tiered<list_due<Arity>>::table.at(i), kernel::tiered<find_cones<Arity>>::table.at(i)};
    }

    std::size_t inputs_, first_output_, signals_;
    std::size_t words_; ///< of a column
    words columns_;     ///< the parent's by signal, then the child's in the order of their making
    std::vector<std::uint64_t> wanted_;
    std::vector<double> surcharges_;

    // The parent, by signal
    std::uint64_t stamp_ = 0;
    std::vector<node> kept_;
    std::vector<std::uint16_t> kept_place_;
    std::vector<std::uint32_t> cone_at_;
    words cones_;

    // The child, by signal. Between calls its active nodes and places are the parent's.
    std::vector<node> nodes_, difference_;
    std::vector<std::uint16_t> place_;

    std::vector<signal_id> queue_, list_;
    detail::signal_set due_;
    void (*compute_)(detail::column_job const*, signal_id const*, double*);
    planner plan_;
};

} // namespace graft::cgp
