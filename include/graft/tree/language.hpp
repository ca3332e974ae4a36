#pragma once

#include <graft/core/task.hpp>
#include <graft/tree/machine.hpp>
#include <graft/tree/space.hpp>

#include <boost/callable_traits/args.hpp>
#include <boost/callable_traits/return_type.hpp>

namespace graft::tree {

struct primitive_options {
    double weight = 1;        ///< in random trees
    bool is_function = false; ///< although it has no arguments
};

/// Typed primitives that act on a `World`: the inputs of a case, and whatever side effects change.
template <class World>
class language {
public:
    using machine_type = machine<World>;
    using meaning = std::function<cell(machine_type&, node const*)>;

    /// `action` may take `World&` first; then values, which are computed in order, or `lazy` ones.
    template <class Action>
    language& add(std::string const& name, Action action, primitive_options options = {}) {
        using result = boost::callable_traits::return_type_t<Action>;
        static_assert(value_type<result>,
                      "graft: a primitive must return a trivially copyable value of at most 16 bytes");
        return add_taking<result>(name, std::move(action), options,
                                  static_cast<boost::callable_traits::args_t<Action>*>(nullptr));
    }

    /// A terminal whose value, of at most 8 bytes, is drawn when its node is made. `nudge(value, random)`
    /// serves constant mutation.
    template <std::invocable<rng&> Draw, payload_type T = std::invoke_result_t<Draw, rng&>>
    language& add_constant(std::string const& name, Draw draw,
                           std::type_identity_t<std::function<T(T, rng&)>> nudge = {}, double weight = 1) {
        auto rules = payload_of<T>(std::move(draw));
        if (nudge)
            rules.nudge = [nudge = std::move(nudge)](std::uint64_t bits, rng& random) {
                return to_payload(nudge(from_payload<T>(bits), random));
            };
        return add_symbol<T>({.name = name, .weight = weight, .payload = std::move(rules)},
                             [](machine_type&, node const* at) { return cell{at->payload}; });
    }

    /// An automatically defined function, whose body is a further branch. That may use its arguments
    /// `NAME.0`, `NAME.1`, ... and the functions that were defined before it.
    template <value_type Result, value_type... Arguments>
    language& define(std::string const& name) {
        require(defined_.size() < 62, "a language has at most 62 defined functions");
        defined_.push_back(type_of<Result>());
        auto const own = std::uint64_t{1} << defined_.size();
        [[maybe_unused]] std::size_t place = 0;
        ((add_symbol<Arguments>({.name = name + '.' + number_text(place), .branches = own},
                                argument_at(defined_.size(), place)),
          ++place),
         ...);
        return add_symbol<Result>({.name = name,
                                   .arguments = {type_of<Arguments>()...},
                                   .is_function = true,
                                   .branches = 1U | ~(2 * own - 1)},
                                  [branch = defined_.size()](machine_type& on, node const* at) {
                                      std::array<cell, sizeof...(Arguments)> values;
                                      for (++at; auto& value : values)
                                          value = on.evaluate(std::exchange(at, at + at->size));
                                      typename machine_type::call_frame const call{branch, values.data()};
                                      return on.evaluate(on.branch(branch), &call);
                                  });
    }

    /// A symbol that steers the machine itself, as tags do. Its result type is filled in.
    template <value_type Result>
    language& add_symbol(symbol next, meaning does) {
        next.result = type_of<Result>();
        words_.add(std::move(next));
        known_.by_symbol.push_back(std::move(does));
        known_.defaults.push_back(cell::of(Result{}));
        return *this;
    }

    template <value_type T>
    type_id type_of() {
        auto const found = std::ranges::find(known_.types, std::type_index(typeid(T))) - known_.types.begin();
        require(found < 256, "a language has at most 256 types");
        if (found == std::ssize(known_.types)) known_.types.emplace_back(typeid(T));
        return static_cast<type_id>(found);
    }

    /// The programs that give a `Result`, of the primitives added so far.
    template <value_type Result>
    program_space space(limits most = {}, initialiser first = {}) {
        auto roots = defined_;
        roots.insert(roots.begin(), type_of<Result>());
        return {words_, roots, most, first};
    }

    machine_type make_machine(std::size_t step_limit = 1'000'000) const {
        return {std::make_shared<meanings<World> const>(known_), words_, step_limit};
    }

private:
    template <class T>
    struct parameter {
        using value = T;
        static T from(machine_type& on, node const*& next) {
            return on.evaluate(std::exchange(next, next + next->size)).template as<T>();
        }
    };
    template <class T>
    struct parameter<lazy<T>> {
        using value = T;
        static lazy<T> from(machine_type& on, node const*& next) {
            return {on, std::exchange(next, next + next->size)};
        }
    };

    static meaning argument_at(std::size_t branch, std::size_t place) {
        return [place, branch](machine_type& on, node const* at) { // tagged code may run in another function
            return on.arguments->branch == branch ? on.arguments->values[place] : on.default_of(at);
        };
    }

    template <class Result, class... Parameters>
    language& add_taking(std::string const& name, auto action, primitive_options options,
                         std::tuple<Parameters...>* /*tag*/) {
        auto const without_world = [action = std::move(action)](World&, Parameters... values) {
            return action(values...);
        };
        return add_acting<Result, std::remove_cvref_t<Parameters>...>(name, without_world, options);
    }
    template <class Result, class First, class... Parameters>
        requires std::same_as<std::remove_cvref_t<First>, std::remove_const_t<World>> &&
                 std::is_reference_v<First>
    language& add_taking(std::string const& name, auto action, primitive_options options,
                         std::tuple<First, Parameters...>* /*tag*/) {
        return add_acting<Result, std::remove_cvref_t<Parameters>...>(name, std::move(action), options);
    }

    template <class Result, class... Parameters>
    language& add_acting(std::string const& name, auto action, primitive_options options) {
        static_assert((value_type<typename parameter<Parameters>::value> && ...),
                      "graft: an argument must be trivially copyable, and of at most 16 bytes");
        return add_symbol<Result>(
            {.name = name,
             .arguments = {type_of<typename parameter<Parameters>::value>()...},
             .weight = options.weight,
             .is_function = options.is_function || sizeof...(Parameters) > 0},
            [action = std::move(action)](machine_type& on, node const* at) {
                [[maybe_unused]] auto const* next = at + 1;
                std::tuple<Parameters...> const values{parameter<Parameters>::from(on, next)...};
                if (on.stopped()) return on.default_of(at);
                return cell::of(
                    std::apply([&](auto const&... value) { return action(on.world(), value...); }, values));
            });
    }

    vocabulary words_;
    meanings<World> known_;
    std::vector<type_id> defined_; ///< the results of the defined functions
};

/// The problem of bringing `error(machine, i)` to zero for each of `count` cases. The machine holds the
/// program.
template <class World, std::invocable<machine<World>&, std::size_t> Error>
struct by_running {
    machine<World> model; ///< which each thread copies
    std::size_t count;
    Error error;

    std::size_t cases() const { return count; }
    machine<World> make_scratch() const { return model; }
    void evaluate(program const& trees, evaluation& request, machine<World>& own) const {
        own.load(trees);
        for (std::size_t i = 0; i < request.cases.size(); ++i)
            request.errors[i] = static_cast<double>(error(own, std::size_t{request.cases[i]}));
        request.work += own.take_steps();
    }
};

template <class World, class Error>
by_running(machine<World>, std::size_t, Error) -> by_running<World, Error>;

} // namespace graft::tree
