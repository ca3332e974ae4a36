#pragma once

#include <graft/core/solver.hpp>
#include <graft/kernel/columns.hpp>
#include <graft/survive/survival.hpp>

#include <sstream>

/// CGP on real numbers. It runs on the column kernels of tree GP.
namespace graft::cgp {

/// Signals are numbered: the inputs, then the constants, then the nodes.
struct formula_graph {
    struct node {
        kernel::column_op op = kernel::column_op::add;
        std::array<std::uint16_t, 3> from{};

        bool operator==(node const&) const = default;
    };

    std::vector<node> nodes;
    std::vector<std::uint16_t> outputs;

    bool operator==(formula_graph const&) const = default;
};

struct formula_layout {
    std::size_t inputs = 1, outputs = 1;
    std::size_t nodes = 50; ///< in one row; each may read any earlier signal
    std::vector<std::string> functions{"add", "sub", "mul", "div"};
    std::vector<float> constants{1};
};

class formula_space {
public:
    using genome = formula_graph;

    explicit formula_space(formula_layout shape) : shape_(std::move(shape)) {
        require(shape_.inputs > 0 && shape_.outputs > 0 && !shape_.functions.empty() && shape_.nodes > 0 &&
                    first_node() + shape_.nodes <= 65'535,
                "a formula needs an input, an output, a function and a node, and has at most 65535 signals");
        for (auto const& name : shape_.functions) ops_.push_back(op_named(name));
    }

    formula_layout const& shape() const { return shape_; }
    std::size_t first_node() const { return shape_.inputs + shape_.constants.size(); }
    std::size_t genes() const { return 4 * shape_.nodes + shape_.outputs; }

    /// Each node has three connections and a function; then come the outputs.
    void redraw(formula_graph& graph, std::size_t gene, rng& random) const {
        auto const at = std::min(gene / 4, shape_.nodes);
        if (at < shape_.nodes && gene % 4 == 3)
            graph.nodes[at].op = random.pick(ops_);
        else
            (at < shape_.nodes ? graph.nodes[at].from[gene % 4] : graph.outputs[gene - 4 * at]) =
                static_cast<std::uint16_t>(random.below(first_node() + at));
    }

    formula_graph create(rng& random) const {
        formula_graph made{std::vector<formula_graph::node>(shape_.nodes),
                           std::vector<std::uint16_t>(shape_.outputs)};
        for (std::size_t gene = 0; gene < genes(); ++gene) redraw(made, gene, random);
        return made;
    }

    void repair(formula_graph& graph) const {
        graph.nodes.resize(shape_.nodes, {ops_[0]});
        graph.outputs.resize(shape_.outputs);
        for (auto signals = first_node(); auto& [op, from] : graph.nodes) {
            if (std::ranges::count(ops_, op) == 0) op = ops_[0];
            for (auto& signal : from) signal = signal < signals ? signal : 0;
            ++signals;
        }
        for (auto& signal : graph.outputs) signal = signal < first_node() + shape_.nodes ? signal : 0;
    }

    /// Marks the signals that some output depends on.
    void trace(formula_graph const& graph, std::vector<char>& active) const {
        active.assign(first_node() + graph.nodes.size(), 0);
        for (auto const signal : graph.outputs) active[signal] = 1;
        for (auto at = graph.nodes.size(); at-- > 0;)
            for (std::size_t i = 0; active[first_node() + at] != 0 && i < info(graph.nodes[at].op).arity; ++i)
                active[graph.nodes[at].from[i]] = 1;
    }

    /// Such as `mul 0 0 1 add 2 1 0 out 3`.
    static std::string print(formula_graph const& graph) {
        std::string text;
        for (auto const& [op, from] : graph.nodes) {
            text.append(info(op).name).append(" ");
            for (auto const signal : from) text += number_text(signal) + ' ';
        }
        text += "out";
        for (auto const signal : graph.outputs) text += ' ' + number_text(signal);
        return text;
    }

    static formula_graph parse(std::string_view text) {
        formula_graph graph;
        std::istringstream in{std::string(text)};
        for (std::string word; in >> word && word != "out";) {
            auto& [op, from] = graph.nodes.emplace_back(formula_graph::node{op_named(word)});
            require(!(in >> from[0] >> from[1] >> from[2]).fail(), "a node needs three signals");
        }
        for (std::uint16_t signal = 0; in >> signal;) graph.outputs.push_back(signal);
        require(in.eof(), "an output must be a signal");
        return graph;
    }

private:
    static kernel::column_op op_named(std::string const& name) {
        if (auto const op = kernel::column_op_named(name)) return *op;
        throw bad_input("functions: '" + name + "' is unknown");
    }

    formula_layout shape_;
    std::vector<kernel::column_op> ops_;
};

/// A case for each output, whose error is its mean square over the rows. Solved when none is above `target`.
class formula_problem {
public:
    using columns = std::vector<std::vector<float>>;

    formula_problem(formula_space space, columns const& inputs, columns const& wanted, double target = 1e-10)
        : space_(std::move(space)), rows_(inputs.empty() ? 0 : inputs[0].size()), target_(target),
          inputs_(padded(inputs)), wanted_(padded(wanted)) {
        require(inputs.size() == space_.shape().inputs && wanted.size() == space_.shape().outputs &&
                    rows_ > 0,
                "a formula needs a column for each input and output");
    }

    struct scratch {
        kernel::column_program steps{};
        std::vector<char> active{};
        std::vector<kernel::operand> signals{};
        std::vector<kernel::column> residuals{};
    };

    std::size_t cases() const { return wanted_.size(); }
    scratch make_scratch() const { return {.residuals = wanted_}; }
    bool solved(std::span<double const> errors) const {
        return std::ranges::all_of(errors, [&](double error) { return error <= target_; });
    }
    std::uint64_t fingerprint() const {
        std::uint64_t sum = 0;
        for (auto const* const part : {&inputs_, &wanted_})
            for (auto const& values : *part)
                for (auto const value : values) sum = subkey(sum, std::bit_cast<std::uint32_t>(value));
        return sum;
    }

    void evaluate(formula_graph const& graph, evaluation& request, scratch& own) const {
        auto& [steps, active, signals, residuals] = own;
        space_.trace(graph, active);
        signals.clear();
        for (auto const& values : inputs_) signals.push_back(kernel::column_program::input(values));
        for (auto const value : space_.shape().constants) signals.push_back(steps.constant(value));
        for (auto const& [op, from] : graph.nodes) {
            bool const runs = active[signals.size()] != 0;
            signals.push_back(
                runs ? steps.apply_keeping(op, signals[from[0]], signals[from[1]], signals[from[2]])
                     : kernel::operand());
            request.work += runs ? rows_ : 0;
        }
        for (auto const output : request.cases)
            steps.output(steps.apply_keeping(kernel::column_op::sub, signals[graph.outputs[output]],
                                             kernel::column_program::input(wanted_[output])),
                         residuals[output]);
        steps.run(rows_);
        for (std::size_t i = 0; i < request.cases.size(); ++i)
            request.errors[i] = kernel::dot(residuals[request.cases[i]], residuals[request.cases[i]]) /
                                static_cast<double>(rows_);
    }

private:
    std::vector<kernel::column> padded(columns const& given) const {
        std::vector<kernel::column> all;
        for (auto const& values : given) {
            require(values.size() == rows_, "the columns differ in length");
            all.emplace_back(values.begin(), values.end()).resize(kernel::padded(rows_));
        }
        return all;
    }

    formula_space space_;
    std::size_t rows_;
    double target_;
    std::vector<kernel::column> inputs_, wanted_;
};

/// Redraws genes until an active one has been drawn (Goldman and Punch, 2013).
struct mutate_formula {
    static constexpr bool takes_donors = true;

    static std::size_t parent(std::size_t /*slot*/, rng& /*random*/) { return 0; }

    static void propose(breeding<formula_space>& context, formula_graph& child) {
        auto const& space = context.space;
        child = context.donor ? *context.donor : context.parents.genomes[0];
        thread_local std::vector<char> active;
        space.trace(child, active);
        for (bool altered = false; !altered;) {
            auto const gene = context.random.below(space.genes());
            altered = gene / 4 >= child.nodes.size() ||
                      (active[space.first_node() + gene / 4] != 0 &&
                       (gene % 4 == 3 || gene % 4 < info(child.nodes[gene / 4].op).arity));
            space.redraw(child, gene, context.random);
        }
    }
};

/// `shape` takes its numbers of inputs and outputs from the columns.
inline task<formula_space, formula_problem> make_formula_task(std::string name,
                                                              formula_problem::columns const& inputs,
                                                              formula_problem::columns const& wanted,
                                                              formula_layout shape = {}) {
    shape.inputs = inputs.size();
    shape.outputs = wanted.size();
    formula_space const space(std::move(shape));
    return {std::move(name), space, {space, inputs, wanted}};
}

/// (1 + 4) search with neutral drift, for 100,000 evaluations.
template <class Transfer = transfer::none>
auto make_formula_solver(settings given = {}, Transfer transfer = {}) {
    require(given.population.value_or(1) == 1, "population: this search has one parent");
    given.population = 1;
    given.children = given.children.value_or(4);
    if (!given.has_budget()) given.evaluations = 100'000;
    return graft::solver(given, mutate_formula{}, survive::plus{}, std::move(transfer));
}

} // namespace graft::cgp
