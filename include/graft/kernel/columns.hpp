#pragma once

#include <graft/kernel/column_ops.hpp>
#include <graft/kernel/reals.hpp>

#include <boost/align/aligned_allocator.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

/// Formulas on all rows of a table at once, for trees and for CGP. Every tier gives the same bits.
namespace graft::kernel {

/// A float for each row, and then zeros up to `padded(rows)`.
using column = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

constexpr std::size_t padded(std::size_t rows) { return (rows + 63) / 64 * 64; }

/// A column, a constant, or the result of a step.
struct operand {
    float const* data = nullptr;
    std::uint32_t whole = 0;  ///< all ones if it has every row, and not only those of the present block
    std::uint32_t stride = 1; ///< 0 for a constant
};

namespace detail {

inline constexpr std::size_t block_rows = 1024; ///< so that the steps' results stay in the first cache

struct column_step {
    operand out, a, b, c;
    column_op op;
};

struct run_steps {
    template <std::size_t Width, column_op Op>
    [[gnu::always_inline]] static void run_one(column_step const& step, std::size_t first, std::size_t rows) {
        using lanes = float_lanes<Width>;
        using floats = typename lanes::floats;
        auto const start = [first](operand const& of) { return of.data + (first & of.whole); };
        auto* out = reinterpret_cast<floats*>(const_cast<float*>(start(step.out))); // NOLINT(*-const-cast)
        auto const* a = reinterpret_cast<floats const*>(start(step.a));
        auto const* b = reinterpret_cast<floats const*>(start(step.b));
        auto const* c = reinterpret_cast<floats const*>(start(step.c));
        std::size_t const a_step = 4 * step.a.stride, b_step = 4 * step.b.stride, c_step = 4 * step.c.stride;
        for (auto const* const end = out + rows / Width; out != end;
             out += 4, a += a_step, b += b_step, c += c_step)
#pragma GCC unroll 4
            for (std::size_t i = 0; i < 4; ++i) lanes::template apply<Op>(out[i], a[i], b[i], c[i]);
    }

    template <std::size_t Width, std::size_t... Ops>
    [[gnu::always_inline]] static void run_any(column_step const& step, std::size_t first, std::size_t rows,
                                               std::index_sequence<Ops...> /*all*/) {
        static_cast<void>((
            (step.op == column_op{Ops} && (run_one<Width, column_op{Ops}>(step, first, rows), true)) || ...));
    }

    template <std::size_t Doubles>
    [[gnu::always_inline]] static void run(column_step const* steps, std::size_t count, std::size_t rows) {
        for (std::size_t first = 0; first < rows; first += block_rows)
            for (std::size_t i = 0; i < count; ++i)
                run_any<2 * Doubles>(steps[i], first, rows - first < block_rows ? rows - first : block_rows,
                                     std::make_index_sequence<column_ops.size()>());
    }
};

/// Row r goes into partial sum r mod 32 on every tier. Those are added up in double precision after each
/// block.
struct dot_columns {
    template <std::size_t Width>
    [[gnu::always_inline]] static float fold(typename float_lanes<Width>::floats const& sums) {
        if constexpr (Width == 4) {
            return (sums[0] + sums[2]) + (sums[1] + sums[3]);
        } else {
            auto const* const halves =
                reinterpret_cast<typename float_lanes<Width / 2>::floats const*>(&sums);
            return fold<Width / 2>(halves[0] + halves[1]);
        }
    }

    template <std::size_t Count>
    [[gnu::always_inline]] static void fold_into_first(auto* sums) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count / 2; ++i) sums[i] += sums[i + Count / 2];
        if constexpr (Count > 2) fold_into_first<Count / 2>(sums);
    }

    template <std::size_t Doubles>
    [[gnu::always_inline]] static double run(float const* a, float const* b, std::size_t rows) {
        constexpr auto width = 2 * Doubles;
        using floats = typename float_lanes<width>::floats;
        double total = 0;
        for (std::size_t row = 0; row < rows;) {
            floats sums[32 / width]{}; // NOLINT(*-c-arrays)
            for (auto const end = rows - row < block_rows ? rows : row + block_rows; row < end; row += 32) {
#pragma GCC unroll 8
                for (std::size_t i = 0; i < 32 / width; ++i) {
                    floats const product = reinterpret_cast<floats const*>(a + row)[i] *
                                           reinterpret_cast<floats const*>(b + row)[i];
                    sums[i] += product;
                }
            }
            fold_into_first<32 / width>(sums);
            total += fold<width>(sums[0]);
        }
        return total;
    }
};

} // namespace detail

inline double dot(column const& a, column const& b, tier simd = widest) {
    return detail::at_width<detail::dot_columns>::run(simd, a.data(), b.data(), a.size());
}

/// Collects steps, and then runs them all on one block of rows after another. Columns and constants cost no
/// step.
class column_program {
public:
    explicit column_program(tier simd = widest) : simd_(checked(simd)) {}
    column_program(column_program const& other) : simd_(other.simd_) {}
    column_program& operator=(column_program const&) = delete;
    ~column_program() = default;

    static operand input(column const& values) { return {values.data(), ~0U}; }

    operand constant(float value) {
        if (constants_used_ == constants_.size()) constants_.emplace_back(64);
        auto* const data = constants_[constants_used_++].data();
        std::fill_n(data, 64, value);
        return {data, 0, 0};
    }

    /// Uses up the results among its arguments: their room is free for later steps.
    operand apply(column_op op, operand a, operand b = {}, operand c = {}) {
        for (auto const& used : {a, b, c})
            if (used.data != nullptr && used.whole == 0 && used.stride == 1) free_.push_back(used.data);
        return apply_keeping(op, a, b, c);
    }
    /// The same where a result may be read again.
    operand apply_keeping(column_op op, operand a, operand b = {}, operand c = {}) {
        if (free_.empty() && blocks_used_ == blocks_.size()) blocks_.emplace_back(detail::block_rows);
        operand const out{free_.empty() ? blocks_[blocks_used_++].data() : free_.back()};
        if (!free_.empty()) free_.pop_back();
        steps_.push_back({out, a, b.data != nullptr ? b : a, c.data != nullptr ? c : a, op});
        return out;
    }

    /// Has the run write `result`, which is used up, to a column.
    void output(operand result, column& to) {
        if (steps_.empty() || steps_.back().out.data != result.data || result.whole != 0)
            result = apply(column_op::copy, result);
        free_.push_back(result.data);
        steps_.back().out = input(to);
        outputs_.push_back(&to);
    }

    /// Runs the steps, and forgets them. Every column must be of `padded(rows)`.
    void run(std::size_t rows) {
        run_keeping(rows);
        for (auto* const written : outputs_)
            std::fill(written->begin() + static_cast<std::ptrdiff_t>(rows), written->end(), 0.F);
        forget();
    }

    /// Runs the steps, which can then run again on other values. An output's padding is left undefined.
    void run_keeping(std::size_t rows) {
        detail::at_width<detail::run_steps>::run(
            simd_, static_cast<detail::column_step const*>(steps_.data()), steps_.size(), padded(rows));
    }

    void forget() {
        steps_.clear();
        outputs_.clear();
        free_.clear();
        constants_used_ = blocks_used_ = 0;
        ++runs_;
    }

    tier simd() const { return simd_; }
    std::uint64_t runs() const { return runs_; }

private:
    tier simd_;
    std::vector<detail::column_step> steps_;
    std::vector<column*> outputs_;
    std::vector<column> constants_, blocks_;
    std::size_t constants_used_ = 0, blocks_used_ = 0;
    std::vector<float const*> free_;
    std::uint64_t runs_ = 0;
};

} // namespace graft::kernel
