#pragma once

#include <graft/core/error.hpp>
#include <graft/core/numbers.hpp>
#include <graft/core/task.hpp>

#include <boost/hana/accessors.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/second.hpp>

#include <tuple>

/// One mechanism saves and restores every policy. A type takes part through `auto state()`, which ties its
/// changing members: numbers, strings, genomes, standard containers, and other types with a `state()`.
namespace graft::detail {

/// The first line of a text, which names what it holds and the version of its layout.
struct format {
    std::string_view kind;
    int version;

    std::string header() const { return "graft " + std::string(kind) + ' ' + number_text(version) + '\n'; }
};

inline constexpr format state_format{"state", 1};

/// The checksum of a text that continues one whose checksum is `sum`.
inline std::uint64_t running_checksum(std::string_view text, std::uint64_t sum = 0) {
    for (char const c : text) sum = scramble(sum + 1) ^ static_cast<unsigned char>(c);
    return sum;
}
inline std::string state_checksum(std::string_view text) { return number_text(running_checksum(text)); }

class state_writer {
public:
    static constexpr bool reading = false;

    explicit state_writer(format layout) : out_(layout.header()) {}

    void number(auto const& value) { out_.append(number_text(value)).push_back(' '); }
    void text(std::string const& value) {
        number(value.size());
        out_ += value;
    }
    std::string sealed() const { return out_ + '\n' + state_checksum(out_); }

private:
    std::string out_;
};

class state_reader {
public:
    static constexpr bool reading = true;

    state_reader(std::string_view sealed, format layout) {
        auto const header = layout.header();
        auto const refuse_as = [&](std::string const& cause) {
            throw bad_input("saved " + std::string(layout.kind) + ": " + cause);
        };
        if (!sealed.starts_with(header) && !header.starts_with(sealed))
            refuse_as("not of format '" + header.substr(0, header.size() - 1) + "'");
        auto const end = sealed.rfind('\n');
        if (sealed.size() <= header.size() || sealed.substr(end + 1) != state_checksum(sealed.substr(0, end)))
            refuse_as("truncated or damaged");
        rest_ = sealed.substr(0, end).substr(header.size());
    }

    template <class Number>
    void number(Number& value) {
        auto const end = rest_.find(' ');
        auto const found = number_in<Number>(rest_.substr(0, end));
        if (end == std::string_view::npos || !found) refuse();
        value = *found;
        rest_.remove_prefix(end + 1);
    }
    void text(std::string& value) {
        std::size_t size = 0;
        number(size);
        expect(size);
        value = rest_.substr(0, size);
        rest_.remove_prefix(size);
    }
    void expect(std::size_t bytes) const {
        if (bytes > rest_.size()) refuse();
    }
    void expect_end() const {
        if (!rest_.empty()) refuse();
    }

private:
    [[noreturn]] static void refuse() {
        throw bad_input("saved state: made by a solver with other policies");
    }

    std::string_view rest_;
};

template <class T>
concept numbers = std::is_arithmetic_v<T> || std::is_arithmetic_v<std::ranges::range_value_t<T>>;

/// An entry of a set or a map, without the const on its key.
template <class Entry>
struct writable : std::type_identity<Entry> {};
template <class Key, class Mapped>
struct writable<std::pair<Key const, Mapped>> : std::type_identity<std::pair<Key, Mapped>> {};

/// Copies `value` to or from a stream, by way of a `Plain`.
template <class Plain, class Stream, class T>
void transcribe_as(Stream& stream, T&& value) {
    auto plain = static_cast<Plain>(value); // NOLINT(*-signed-char-misuse): it is cast back
    stream.number(plain);
    if constexpr (std::is_reference_v<T>)
        value = static_cast<std::remove_cvref_t<T>>(plain);
    else
        value = plain != 0; // an element of vector<bool>
}

template <class Stream, class Space, class T>
void transcribe(Stream& stream, Space const& space, T& value);

template <class Stream, class Space, class Container>
void transcribe_container(Stream& stream, Space const& space, Container& container) {
    auto size = container.size();
    stream.number(size);
    if constexpr (Stream::reading) stream.expect(size);
    if constexpr (requires { container.resize(size); }) container.resize(size);
    for (auto&& element : container) {
        if constexpr (std::same_as<Container, std::vector<bool>>)
            transcribe_as<int>(stream, std::move(element));
        else
            transcribe(stream, space, element);
    }
}

/// Writes `value` to a writer, or overwrites it from a reader.
template <class Stream, class Space, class T>
void transcribe(Stream& stream, Space const& space, T& value) {
    if constexpr (std::is_floating_point_v<T> || std::same_as<T, std::uint64_t>) {
        stream.number(value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        transcribe_as<std::int64_t>(stream, value);
    } else if constexpr (std::same_as<T, std::string>) {
        stream.text(value);
    } else if constexpr (requires { value.transcribe(stream, space); }) {
        value.transcribe(stream, space);
    } else if constexpr (has_state<T>) {
        auto members = value.state();
        transcribe(stream, space, members);
    } else if constexpr (std::same_as<T, typename Space::genome> && text_space<Space> && !numbers<T>) {
        std::string text = Stream::reading ? "" : space.print(value);
        stream.text(text);
        if constexpr (Stream::reading) value = space.parse(text);
    } else if constexpr (boost::hana::Struct<T>::value) {
        boost::hana::for_each(boost::hana::accessors<T>(), [&](auto field) {
            transcribe(stream, space, boost::hana::second(field)(value));
        });
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        std::apply([&](auto&... member) { (transcribe(stream, space, member), ...); }, value);
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        transcribe(stream, space, present);
        if (present != value.has_value()) value = present ? T(std::in_place) : T();
        if (present) transcribe(stream, space, *value);
    } else if constexpr (requires { typename T::key_type; }) {
        std::vector<typename writable<typename T::value_type>::type> entries(value.begin(), value.end());
        transcribe(stream, space, entries);
        if constexpr (Stream::reading) value = T(entries.begin(), entries.end());
    } else if constexpr (std::ranges::sized_range<T>) {
        transcribe_container(stream, space, value);
    } else {
        static_assert(std::is_empty_v<T>,
                      "graft: to be saved, this type needs state(), which ties its members");
    }
}

/// Writes `value`; when reading, refuses any other.
template <class T>
void transcribe_fixed(auto& stream, auto const& space, T const& value, char const* refusal) {
    auto found = value;
    transcribe(stream, space, found);
    require(found == value, refusal);
}

/// Stands in for the space where there are no genomes.
struct no_space {
    struct genome {};
};

/// What `describe(stream)` transcribes, between a header and a checksum.
std::string sealed(auto const& describe, format layout = state_format) {
    state_writer writer(layout);
    describe(writer);
    return writer.sealed();
}

void unseal(std::string_view text, auto const& describe, format layout = state_format) {
    state_reader reader(text, layout);
    describe(reader);
    reader.expect_end();
}

/// The same for a value that holds no genomes.
std::string sealed_value(auto& value, format layout = state_format) {
    return sealed([&](auto& stream) { transcribe(stream, no_space{}, value); }, layout);
}
void unseal_value(std::string_view text, auto& value, format layout) {
    unseal(text, [&](auto& stream) { transcribe(stream, no_space{}, value); }, layout);
}

/// Tells apart spaces whose genomes would not fit each other: by the signature, or else by a sample.
template <space Space>
std::string space_key(Space const& space) {
    if constexpr (has_signature<Space>) {
        return space.signature();
    } else {
        rng random(0);
        auto sample = space.create(random);
        return state_checksum(sealed([&](auto& stream) { transcribe(stream, space, sample); }));
    }
}

/// Like `unseal`, but a text that is refused, there or by `check`, changes nothing.
void unseal_or_keep(std::string_view text, auto const& describe, auto const& check) {
    auto const before = sealed(describe);
    try {
        unseal(text, describe);
        check();
    } catch (...) {
        unseal(before, describe);
        throw;
    }
}

} // namespace graft::detail
