#pragma once

#include <graft/kernel/tags.hpp>
#include <graft/tree/vocabulary.hpp>

#include <memory>
#include <typeindex>
#include <utility>

namespace graft::tree {

/// What a primitive may take or give.
template <class T>
concept value_type = std::is_trivially_copyable_v<T> && std::default_initializable<T> && sizeof(T) <= 16;

/// The bytes of a value.
struct cell {
    std::uint64_t low = 0, high = 0;

    template <value_type T>
    static cell of(T const& value) {
        cell made;
        std::memcpy(static_cast<void*>(&made), &value, sizeof value);
        return made;
    }
    template <value_type T>
    T as() const {
        T value;
        std::memcpy(static_cast<void*>(&value), this, sizeof value);
        return value;
    }
};

template <class World>
class machine;

/// What the symbols of a language do.
template <class World>
struct meanings {
    std::vector<std::function<cell(machine<World>&, node const*)>> by_symbol;
    std::vector<std::type_index> types;
    std::vector<cell> defaults; ///< by symbol: a value-initialised result
};

/// Runs a program on a world, one node a step. Past the step limit nothing more happens to the world, and
/// every node gives its type's default.
template <class World>
class machine {
public:
    /// The arguments of the function or the tagged code that is running.
    struct call_frame {
        std::size_t branch = 0;       ///< of a defined function,
        cell const* values = nullptr; ///< and its arguments
        node const* call = nullptr;   ///< a reference to a tag, whose arguments run when they are wanted
        call_frame const* caller = nullptr;
    };

    machine(std::shared_ptr<meanings<World> const> known, vocabulary const& words, std::size_t step_limit)
        : known_(std::move(known)), limit_(step_limit), tags_(known_->types.size()) {
        for (std::size_t number = 0; number < words.size(); ++number)
            results_.push_back(words[number].result);
    }

    /// The program must outlive its runs.
    void load(program const& trees) {
        roots_.clear();
        for (std::size_t root = 0; root < trees.size(); root += trees.nodes[root].size)
            roots_.push_back(&trees.nodes[root]);
    }

    /// Runs the first branch, with no tags stored. Its result is dropped unless `Result` names its type.
    template <class Result = void>
    Result run(World& on) {
        require(!roots_.empty(), "the program is empty");
        world_ = &on;
        left_ = limit_;
        stopped_ = false;
        nesting_ = 0;
        arguments = &outermost;
        for (auto& store : tags_) store.clear();
        [[maybe_unused]] auto const result = evaluate(roots_[0]);
        steps_ += limit_ - left_;
        if constexpr (!std::is_void_v<Result>) {
            require(known_->types[results_[roots_[0]->symbol]] == typeid(Result),
                    "run: the program gives another type");
            return result.template as<Result>();
        }
    }

    /// Whether the last run met the step limit, or nested calls 2000 deep.
    bool stopped() const { return stopped_; }
    std::uint64_t take_steps() { return std::exchange(steps_, 0); }

    // For the meanings of symbols:

    cell evaluate(node const* at) {
        if (left_ == 0 || stopped_ || nesting_ == 2000) {
            stopped_ = true;
            return default_of(at);
        }
        --left_;
        ++nesting_;
        auto const result = known_->by_symbol[at->symbol](*this, at);
        --nesting_;
        return result;
    }
    cell evaluate(node const* at, call_frame const* with) {
        auto const* const before = std::exchange(arguments, with);
        auto const result = evaluate(at);
        arguments = before;
        return result;
    }
    cell default_of(node const* at) const { return known_->defaults[at->symbol]; }
    World& world() const { return *world_; }
    node const* branch(std::size_t number) const {
        require(number < roots_.size(), "the program lacks the branch of a defined function");
        return roots_[number];
    }
    /// The code of the same type as `at` that has been tagged.
    kernel::tag_store<node const*>& tags_for(node const* at) { return tags_[results_[at->symbol]]; }

    call_frame const* arguments = &outermost;

private:
    static constexpr call_frame outermost{};

    std::shared_ptr<meanings<World> const> known_;
    std::size_t limit_;
    std::vector<kernel::tag_store<node const*>> tags_; ///< by type
    std::vector<type_id> results_;                     ///< by symbol
    std::vector<node const*> roots_;
    World* world_ = nullptr;
    std::size_t left_ = 0, nesting_ = 0;
    std::uint64_t steps_ = 0;
    bool stopped_ = false;
};

/// An argument that runs when it is called, as often as it is called.
template <value_type T>
class lazy {
public:
    template <class World>
    lazy(machine<World>& on, node const* code)
        : machine_(&on), code_(code), run_([](void* erased, node const* at) {
              auto& self = *static_cast<machine<World>*>(erased);
              auto const result = self.evaluate(at);
              return self.stopped() ? std::nullopt : std::optional(result);
          }) {}

    /// Nothing once the run has met its step limit: a loop must end then.
    std::optional<T> attempt() const {
        auto const result = run_(machine_, code_);
        return result ? std::optional(result->template as<T>()) : std::nullopt;
    }
    T operator()() const { return attempt().value_or(T{}); }

private:
    void* machine_;
    node const* code_;
    std::optional<cell> (*run_)(void*, node const*);
};

} // namespace graft::tree
