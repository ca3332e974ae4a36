#pragma once

#include <graft/cgp/signal_set.hpp>
#include <graft/core/random.hpp>

#include <span>

namespace graft::cgp {

/// CGP's genome: nodes that read inputs and earlier nodes, and outputs. It always knows which nodes are
/// active. An output is kept as a node whose gate is a wire.
class circuit {
public:
    /// An output of a sub-circuit that leads nowhere. It reads as 0.
    static constexpr signal_id open = 0xffff;

    circuit() = default;
    circuit(std::size_t inputs, std::span<node const> nodes, std::span<signal_id const> outputs)
        : inputs_(inputs), first_output_(inputs + nodes.size()), nodes_(inputs) {
        nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
        for (auto const from : outputs) nodes_.push_back(from == open ? node() : node(wire, {from}));
        check_and_trace();
    }

    std::size_t inputs() const { return inputs_; }
    std::size_t nodes() const { return first_output_ - inputs_; }
    std::size_t outputs() const { return signals() - first_output_; }
    std::size_t first_output() const { return first_output_; }
    std::size_t signals() const { return nodes_.size(); }

    node const& operator[](std::size_t at) const { return nodes_[at]; }

    /// What output `i` is connected to.
    signal_id output(std::size_t i) const {
        auto const last = nodes_[first_output_ + i];
        return last.does() == wire ? last[0] : open;
    }

    bool has_open_output() const {
        return std::any_of(nodes_.begin() + static_cast<std::ptrdiff_t>(first_output_), nodes_.end(),
                           [](node const& last) { return last.does() != wire; });
    }

    /// The nodes that some output depends on, in order.
    std::span<signal_id const> gates() const { return active().first(active_.size() - outputs()); }
    /// Those, and then the outputs.
    std::span<signal_id const> active() const { return active_; }
    /// Inputs always are.
    bool is_active(std::size_t at) const { return used_[at] != 0; }
    /// Whether the change is to an active gene, and gives it another value.
    bool is_altered_by(change const& next) const {
        return ((unsigned{used_[next.at]} >> next.gene) &
                (nodes_[next.at][next.gene] != next.value ? 1U : 0U)) != 0;
    }
    /// A hash of the active part.
    std::uint64_t stamp() const { return stamp_; }

    /// The changes must be valid: a connection leads to an input or an earlier node.
    void apply(std::span<change const> changes) {
        unsigned altered = 0;
        for (auto const& next : changes) {
            altered |= is_altered_by(next) ? 1U : 0U;
            nodes_[next.at].set(next.gene, next.value);
        }
        if (altered != 0) trace();
    }

    bool operator==(circuit const& other) const {
        return inputs_ == other.inputs_ && first_output_ == other.first_output_ && nodes_ == other.nodes_;
    }

    /// Saved state holds the inactive nodes too.
    template <class Stream>
    void transcribe(Stream& stream, auto const& /*space*/) {
        auto size = signals();
        for (auto* const count : {&inputs_, &first_output_, &size}) stream.number(*count);
        if constexpr (Stream::reading) stream.expect(size);
        nodes_.resize(size);
        for (auto& next : nodes_)
            for (auto& gene : next.genes) stream.number(gene);
        if (Stream::reading && size > 0) check_and_trace();
        if (size == 0) *this = {};
    }

private:
    void check_and_trace() {
        require(inputs_ > 0 && inputs_ <= first_output_ && first_output_ <= signals() && signals() < open,
                "a circuit needs an input, and at most 65534 inputs, nodes and outputs in all");
        for (auto at = inputs_; at < signals(); ++at) {
            auto const next = nodes_[at];
            require(next.does().arity <= gate::most_inputs &&
                        std::max({next[0], next[1], next[2]}) < std::min(at, first_output_),
                    "a node may read only inputs and earlier nodes");
        }
        trace();
    }

    /// Walks back from the outputs, at a cost that does not depend on the inactive nodes.
    void trace() {
        thread_local detail::signal_set found;
        thread_local std::vector<signal_id> queue;
        found.resize(signals());
        queue.resize(signals() + detail::signal_set::slack);
        used_.assign(signals(), 0);
        std::fill_n(used_.begin(), inputs_, 1);

        auto* const used = used_.data();
        auto const* const nodes = nodes_.data();
        auto* last = queue.data();
        for (auto at = first_output_; at < signals(); ++at) *last++ = static_cast<signal_id>(at);
        std::uint64_t stamp = subkey(inputs_, first_output_);
        for (auto const* next = queue.data(); next != last; ++next) {
            auto const at = *next;
            detail::packed_node const genes(nodes[at].word());
            stamp += scramble(genes.word() + 0x9e3779b97f4a7c15U * at);
            found.insert(at);
            used[at] = static_cast<std::uint8_t>(7 + (1U << genes.arity()));
            auto const visit = [&](signal_id from) {
                *last = from;
                last += used[from] == 0 ? 1 : 0;
                used[from] |= 1U << change::gate_gene;
            };
            visit(genes[0]);
            visit(genes[1]);
            if (genes.arity() == 3) visit(genes[2]);
        }
        stamp_ = stamp;
        active_.assign(queue.data(), found.take(queue.data()));
    }

    std::size_t inputs_ = 0, first_output_ = 0;
    std::vector<node> nodes_;        ///< by signal
    std::vector<std::uint8_t> used_; ///< by signal: a bit for each active gene
    std::vector<signal_id> active_;
    std::uint64_t stamp_ = 0;
};

/// CGP's move: what a mutation does to its parent. Of two changes to one gene, the later holds.
class edit {
public:
    std::span<change const> changes() const { return {storage_.data(), size_}; }
    void apply(circuit& genome) const { genome.apply(changes()); }

    void add(change next) { extend(1)[0] = next; }
    /// Without a branch.
    void add_if(bool wanted, change next) {
        add(next);
        size_ -= wanted ? 0 : 1;
    }
    /// Adds changes for the caller to fill in.
    std::span<change> extend(std::size_t count) {
        size_ += count;
        if (size_ > storage_.size()) [[unlikely]]
            storage_.resize(2 * size_);
        return {&storage_[size_ - count], count};
    }
    void clear() { size_ = 0; }

private:
    std::vector<change> storage_;
    std::size_t size_ = 0;
};

} // namespace graft::cgp
