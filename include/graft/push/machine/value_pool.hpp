#pragma once

#include <graft/push/machine/storage.hpp>

#include <mutex>
#include <set>

namespace graft::push::detail {

/// Turns values into cells that last as long as the pool. Identical strings and vectors get identical cells.
class value_pool {
public:
    /// Strings and vectors keep their first `length` elements. Safe on several threads.
    cell keep(value const& held, std::size_t length = max_length) {
        return visit_value(held, [&](auto const& object) { return keep_object(object, length); });
    }

private:
    template <class T>
    cell keep_object(T const& object, std::size_t length) {
        if constexpr (std::is_arithmetic_v<T>) {
            return encode(object);
        } else if constexpr (std::same_as<T, std::u32string>) {
            auto const kept = std::span(object).first(std::min(object.size(), length));
            return keep_bytes(std::as_bytes(kept), kept.size());
        } else if constexpr (std::same_as<T, boxed>) {
            return keep_bytes(object.bytes, 0);
        } else {
            using element = typename T::value_type;
            std::vector<cell> elements(std::min(object.size(), length));
            for (std::size_t i = 0; i < elements.size(); ++i) {
                if constexpr (std::is_arithmetic_v<element>)
                    elements[i] = element_cell<element>(object[i]);
                else
                    elements[i] = keep_object(object[i], length);
            }
            return keep_bytes(std::as_bytes(std::span(elements)), elements.size());
        }
    }

    cell keep_bytes(std::span<std::byte const> bytes, std::size_t length) {
        if (bytes.empty()) return 0;
        std::scoped_lock const lock(mutex_);
        auto found = kept_.find(as_key(bytes));
        if (found == kept_.end()) found = kept_.insert(as_key(memory_.copy_all(bytes))).first;
        return pack(found->data(), length);
    }

    static std::string_view as_key(std::span<std::byte const> bytes) {
        return {reinterpret_cast<char const*>(bytes.data()), bytes.size()};
    }

    std::mutex mutex_;
    arena memory_;
    std::set<std::string_view> kept_;
};

} // namespace graft::push::detail
