#pragma once

#include <graft/core/interrupt.hpp>
#include <graft/core/task.hpp>

#include <exception>
#include <memory>
#include <stdexcept>

namespace graft {

/// A problem threw while it scored a candidate. The original exception is nested in this one.
struct evaluation_error : std::runtime_error {
    evaluation_error(std::string const& name, std::uint64_t number, std::size_t place,
                     std::string const& cause)
        : std::runtime_error(name + ", generation " + std::to_string(number) + ", slot " +
                             std::to_string(place) + ": " + cause),
          task(name), generation(number), slot(place) {}

    std::string task;
    std::uint64_t generation;
    std::size_t slot;
};

namespace detail {

/// Call it in a catch block.
[[noreturn]] inline void rethrow_with_place(std::string const& task, std::uint64_t generation,
                                            std::size_t slot) {
    try {
        throw;
    } catch (interrupted const&) {
        throw;
    } catch (std::exception const& fault) {
        std::throw_with_nested(evaluation_error(task, generation, slot, fault.what()));
    } catch (...) {
        std::throw_with_nested(evaluation_error(task, generation, slot, "unknown exception"));
    }
}

/// One worker's access to a problem: its scratch, and the work that it has done.
template <class Problem>
class alignas(64) evaluator {
public:
    explicit evaluator(Problem const& problem) : problem_(problem), scratch_(scratch_for(problem)) {}

    void evaluate(auto const& genome, evaluation request) {
        if constexpr (has_make_scratch<Problem>)
            problem_.evaluate(genome, request, scratch_);
        else
            problem_.evaluate(genome, request);
        work_ += request.work;
    }

    /// `request.errors` holds the parent's errors, and the problem changes what the move changes.
    [[gnu::always_inline]] void evaluate_move(auto const& parent, auto const& move, evaluation request) {
        if constexpr (has_make_scratch<Problem>)
            problem_.evaluate_move(parent, move, request, scratch_);
        else
            problem_.evaluate_move(parent, move, request);
        work_ += request.work;
    }

    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    static auto scratch_for(Problem const& problem) {
        if constexpr (has_make_scratch<Problem>)
            return problem.make_scratch();
        else
            return nullptr;
    }

    Problem const& problem_;
    decltype(scratch_for(std::declval<Problem const&>())) scratch_;
    std::uint64_t work_ = 0;
};

} // namespace detail
} // namespace graft
