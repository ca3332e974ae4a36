#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace graft {

/// `for_each(n, job)` calls `job(worker, i)` for every i below n. No two calls with one `worker` overlap.
/// If calls throw, the exception of the lowest i reaches the caller.
template <class E>
concept executor = requires(E& e, void (*job)(std::size_t, std::size_t)) {
    { e.workers() } -> std::convertible_to<std::size_t>;
    e.for_each(std::size_t{}, job);
};

struct serial {
    static std::size_t workers() { return 1; }
    static void for_each(std::size_t count, auto const& job) {
        for (std::size_t i = 0; i < count; ++i) job(std::size_t{0}, i);
    }
};

namespace detail {

template <executor Executor>
struct borrowed {
    Executor* lender;
    bool lends = true; ///< if not, the caller does all the work

    std::size_t workers() const { return lender->workers(); }
    void for_each(std::size_t count, auto const& job) const {
        if (lends)
            lender->for_each(count, job);
        else
            serial::for_each(count, job);
    }
};

} // namespace detail

/// Hands out work as threads come free; the caller is one of them. Inside another pool's job it runs inline.
class thread_pool {
public:
    explicit thread_pool(std::size_t threads) : workers_(nested() ? 1 : std::max<std::size_t>(threads, 1)) {}
    thread_pool(thread_pool const&) = delete;
    thread_pool& operator=(thread_pool const&) = delete;
    ~thread_pool() {
        stopping_ = true;
        announce();
    }

    std::size_t workers() const { return workers_; }

    template <class Job>
    void for_each(std::size_t count, Job const& job) {
        if (workers_ == 1 || count < 2 || nested()) return serial::for_each(count, job);
        job_ = &job;
        call_ = [](void const* erased, std::size_t worker, std::size_t i) {
            (*static_cast<Job const*>(erased))(worker, i);
        };
        share(count);
    }

private:
    static bool& nested() {
        thread_local bool inside_a_job = false;
        return inside_a_job;
    }

    /// Generations follow each other within microseconds, so a short spin saves most wake-ups.
    static void await_change(std::atomic<std::uint32_t> const& word, std::uint32_t old) {
        for (int spin = 0; spin < 2000 && word == old; ++spin) std::this_thread::yield();
        word.wait(old);
    }

    void announce() {
        ++round_;
        round_.notify_all();
    }

    void share(std::size_t count) {
        while (threads_.size() + 1 < workers_)
            threads_.emplace_back(
                [this, worker = threads_.size() + 1, seen = round_.load()] { serve(worker, seen); });
        count_ = count;
        next_ = 0;
        failed_at_ = count;
        busy_ = static_cast<std::uint32_t>(threads_.size());
        announce();
        work(0);
        for (std::uint32_t left = 0; (left = busy_) != 0;) await_change(busy_, left);
        if (failed_at_ < count) std::rethrow_exception(failure_);
    }

    void serve(std::size_t worker, std::uint32_t seen) {
        for (;; ++seen) {
            await_change(round_, seen);
            if (stopping_) return;
            work(worker);
            --busy_;
            busy_.notify_one();
        }
    }

    void work(std::size_t worker) {
        nested() = true;
        auto const chunk = std::max<std::size_t>(count_ / (workers_ * 64), 1);
        for (std::size_t first = 0; (first = next_.fetch_add(chunk)) < failed_at_;) {
            for (auto i = first; i < std::min(first + chunk, failed_at_.load()); ++i) {
                try {
                    call_(job_, worker, i);
                } catch (...) {
                    record_failure(i);
                }
            }
        }
        nested() = false;
    }

    void record_failure(std::size_t i) {
        std::scoped_lock const lock(mutex_);
        if (i >= failed_at_) return;
        failed_at_ = i;
        failure_ = std::current_exception();
    }

    std::size_t workers_;
    void const* job_ = nullptr;
    void (*call_)(void const*, std::size_t, std::size_t) = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> failed_at_ = 0;
    std::exception_ptr failure_;
    std::mutex mutex_;
    std::atomic<bool> stopping_ = false;
    alignas(64) std::atomic<std::size_t> next_ = 0;
    alignas(64) std::atomic<std::uint32_t> round_ = 0;
    std::atomic<std::uint32_t> busy_ = 0;
    std::vector<std::jthread> threads_; // last, so that they are joined first
};

} // namespace graft
