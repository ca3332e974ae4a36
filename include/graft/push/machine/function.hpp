#pragma once

#include <graft/kernel/simd.hpp>
#include <graft/push/machine/item.hpp>
#include <graft/push/machine/workspace.hpp>

#include <optional>
#include <utility>

namespace graft::push {

/// Columns are padded to a multiple of this many cells, so that kernels have no tail.
inline constexpr std::size_t simd_block = 8;

/// One scalar definition, compiled for each way in which the machines call it.
struct function {
    using dense_kernel = void (*)(cell* out, column const* args, std::size_t width);

    std::size_t arity;
    cell (*on_one)(cell const* args, workspace&);
    void (*on_lanes)(cell* out, column const* args, std::span<lane const>, workspace&);
    std::array<dense_kernel, 3> on_all; ///< by SIMD tier; null unless the function is arithmetic
};

/// Marks a lambda as arithmetic, to be vectorised. It may be given the arguments of cases that do not reach
/// it, so it must be safe for any, and it must follow the rules of `kernel::tiered`.
template <class F>
struct arithmetic : F {};
template <class F>
arithmetic(F) -> arithmetic<F>;

/// `std::optional` for arithmetic: compilers vectorise this one.
template <class T>
struct maybe {
    using value_type = T;

    bool present;
    T value;

    bool has_value() const { return present; }
    T operator*() const { return value; }
};

namespace detail {

template <class... T>
struct types {};

template <class F>
inline constexpr bool is_arithmetic = false;
template <class F>
inline constexpr bool is_arithmetic<arithmetic<F>> = true;

template <class T>
concept optional_like = requires(T const& result) { result.has_value(); };

template <class Method>
struct signature_of;
template <class F, class Result, class... Args, bool NoThrow>
struct signature_of<Result (F::*)(Args...) const noexcept(NoThrow)> {
    using result = Result;
    using arguments = types<std::remove_cvref_t<Args>...>;
    static constexpr bool takes_workspace = false;
};
template <class F, class Result, class... Args, bool NoThrow>
struct signature_of<Result (F::*)(workspace&, Args...) const noexcept(NoThrow)>
    : signature_of<Result (F::*)(Args...) const> {
    static constexpr bool takes_workspace = true;
};

template <class F>
using signature = signature_of<decltype(&F::operator())>;

template <class F, class Arguments = typename signature<F>::arguments>
struct lifted;

template <class F, class... Args>
struct lifted<F, types<Args...>> {
    using result = typename signature<F>::result;
    static constexpr std::size_t arity = sizeof...(Args);
    static constexpr bool partial = optional_like<result>;
    static_assert(arity <= max_arity, "graft: an instruction takes at most four arguments");

    template <class T>
    [[gnu::always_inline]] static cell result_cell(T const& value, workspace* space) {
        if constexpr (requires { value.present; })
            return either(value.present, encode(*value), missing);
        else if constexpr (optional_like<T>)
            return value.has_value() ? result_cell(*value, space) : missing;
        else if constexpr (fits_a_cell<T>)
            return encode(value);
        else
            return store(value, space->memory, space->caps.length);
    }

    [[gnu::always_inline]] static cell call(workspace* space, std::conditional_t<true, cell, Args>... args) {
        if constexpr (signature<F>::takes_workspace)
            return result_cell(F{}(*space, decode<Args>(args)...), space);
        else
            return result_cell(F{}(decode<Args>(args)...), space);
    }

    template <class = std::make_index_sequence<arity>>
    struct over;

    template <std::size_t... I>
    struct over<std::index_sequence<I...>> {
        static cell one([[maybe_unused]] cell const* args, workspace& space) {
            return call(&space, args[I]...);
        }

        static void lanes(cell* out, column const* args, std::span<lane const> chosen, workspace& space) {
            [[maybe_unused]] std::array<column, arity> const in{args[I]...};
            for (auto const i : chosen) out[i] = one(std::array<cell, arity>{in[I][i]...}.data(), space);
        }

        /// A constant column points at a whole block of copies.
        [[gnu::always_inline]] static void run(cell* out, column const* args, std::size_t width) {
            std::array<column, arity> const in{args[I]...};
            for (std::size_t first = 0; first < width; first += simd_block)
                block(out + first, in[I].values + first * in[I].stride...);
        }
        [[gnu::always_inline, gnu::flatten]] static void
        block(cell* __restrict out, std::conditional_t<true, cell, Args> const* __restrict... in) {
            for (std::size_t i = 0; i < simd_block; ++i) out[i] = call(nullptr, in[i]...);
        }
    };

    static constexpr function make() {
        if constexpr (is_arithmetic<F>)
            return {arity, over<>::one, over<>::lanes, kernel::tiered<over<>>::table};
        else
            return {arity, over<>::one, over<>::lanes, {}};
    }
};

template <class F>
inline constexpr function function_of = lifted<F>::make();

/// Of a string or a vector.
inline constexpr auto sequence_length = arithmetic{[](cell c) -> cell { return length_in(c); }};

} // namespace detail
} // namespace graft::push
