#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace graft::push {

/// Thrown by an arena that has reached its capacity.
struct arena_full : std::exception {};

/// A bump allocator for trivially destructible values. `clear` keeps the memory for the next run.
class arena {
public:
    /// This many bytes may be read past the start of any allocation.
    static constexpr std::size_t slack = 64;

    explicit arena(std::size_t capacity = std::numeric_limits<std::size_t>::max()) : capacity_(capacity) {}

    template <class T>
    T* allocate(std::size_t count = 1) {
        auto* const start = reserve<T>(count);
        commit<T>(count);
        return start;
    }

    /// Room for up to `count` values. It is handed out again unless `commit` follows.
    template <class T>
    T* reserve(std::size_t count) {
        static_assert(alignof(T) <= grain);
        if (static_cast<std::size_t>(end_ - next_) <= rounded(count * sizeof(T))) [[unlikely]]
            next_chunk(rounded(count * sizeof(T)));
        return reinterpret_cast<T*>(next_);
    }
    template <class T>
    void commit(std::size_t count) {
        next_ += rounded(count * sizeof(T));
    }

    template <class T>
    T* copy(T const& object) {
        return std::construct_at(allocate<T>(), object);
    }

    template <class T>
    std::span<T const> copy_all(std::span<T const> values) {
        auto* const first = allocate<T>(values.size());
        return {first, std::copy(values.begin(), values.end(), first)};
    }

    /// The bytes committed since `clear`.
    std::size_t used() const { return used_before_ + static_cast<std::size_t>(next_ - start_); }

    /// A point to come back to.
    struct position {
        std::size_t used = 0;
        std::size_t chunk = 0;
        std::size_t offset = 0;
    };
    position here() const { return {used(), in_use_, static_cast<std::size_t>(next_ - start_)}; }

    /// Frees all that was allocated since `earlier`.
    void rewind(position earlier) {
        if (earlier.chunk != in_use_ && !chunks_.empty()) enter(std::max<std::size_t>(earlier.chunk, 1));
        next_ = start_ + earlier.offset;
        used_before_ = earlier.used - earlier.offset;
    }
    void clear() { rewind({.chunk = 1}); }

private:
    static constexpr std::size_t grain = 8;
    static constexpr std::size_t chunk_size = std::size_t{1} << 20U;

    struct chunk {
        std::unique_ptr<std::byte[]> bytes; // NOLINT(*-c-arrays): a vector would touch every page
        std::size_t size = 0;
    };

    static constexpr std::size_t rounded(std::size_t bytes) { return (bytes + grain - 1) / grain * grain; }

    [[gnu::noinline]] void next_chunk(std::size_t bytes) {
        if (in_use_ > 0 && used() + bytes > capacity_) throw arena_full{};
        if (in_use_ == chunks_.size()) chunks_.emplace_back();
        auto& fresh = chunks_[in_use_];
        if (auto const size = std::max(bytes, chunk_size); fresh.size < size)
            fresh = {std::make_unique_for_overwrite<std::byte[]>(size + slack), size}; // NOLINT(*-c-arrays)
        used_before_ = used();
        enter(in_use_ + 1);
    }

    void enter(std::size_t number) {
        in_use_ = number;
        next_ = start_ = chunks_[number - 1].bytes.get();
        end_ = start_ + chunks_[number - 1].size;
    }

    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::byte* start_ = nullptr;
    std::size_t used_before_ = 0;
    std::size_t in_use_ = 0;
    std::size_t capacity_;
    std::vector<chunk> chunks_;
};

} // namespace graft::push
