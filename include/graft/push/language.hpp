#pragma once

#include <graft/core/numbers.hpp>
#include <graft/push/code.hpp>
#include <graft/push/machine/value_pool.hpp>

#include <map>

namespace graft::push {

namespace detail {

template <class T>
concept element = std::same_as<T, bool> || std::same_as<T, std::int64_t> || std::same_as<T, double> ||
                  std::same_as<T, char32_t> || std::same_as<T, text>;
template <class T>
concept argument = element<T> || (list_type<T> && element<typename T::value_type>) || std::same_as<T, code> ||
                   (custom_value<T> && !optional_like<T>);

} // namespace detail

/// What `language::add_control` is told about an instruction.
struct control {
    std::vector<type> stacks{};        ///< those that it needs; the first few are also in `instruction::in`
    std::uint8_t opens = 0;            ///< the blocks that it opens in a genome
    std::vector<std::string> writes{}; ///< up to three instructions, found in `instruction::writes`
    /// If not 0, each new gene draws a number below this as its `payload`, and is written `NAME_number`.
    std::uint32_t variants = 0;
};

/// The stacks and instructions that programs may use. Genomes point into it, so it is shared and never moved.
/// `make_language` gives one with the built-in instructions.
class language {
public:
    explicit language(stack_set builtin) : stacks_(builtin) {
        for (auto const always : {type::boolean, type::integer, type::exec, type::printed})
            stacks_.add(always);
    }
    language(language const&) = delete;
    language& operator=(language const&) = delete;
    ~language() = default;

    /// Adds a function. Its first argument of each type is the top of that stack, the next is the second, and
    /// so on. Arguments are bool, int64_t, double, char32_t, `text`, `list<T>` or a user's type. The result
    /// may also be a `std::u32string`, a `std::vector` or a `std::optional`; if that is empty, nothing
    /// changes.
    template <class F>
    void add(std::string_view name, F /*lambda*/) {
        using signature = detail::signature<F>;
        auto const in = stacks_of(typename signature::arguments{});
        add_function(name, detail::with_function_handlers<F>(), in, stack_of<typename signature::result>());
    }

    /// The same with the stacks named, so that one function on cells can serve several.
    template <class F>
    void add(std::string_view name, std::initializer_list<type> in, type out, F /*lambda*/) {
        add_function(name, detail::with_function_handlers<F>(), in, out);
    }

    /// Adds an instruction that works on the machine itself: a generic lambda `(auto& machine, item const&
    /// self)`.
    template <class Meaning>
    void add_control(std::string_view name, control const& about, Meaning meaning) {
        add_control_op(name, about, detail::with_handlers({}, meaning));
    }

    /// Makes a stack for `T`, with no instructions. `add_stack` also gives it the usual ones.
    template <custom_value T>
    type declare_stack(std::string name) {
        require(stack_count() < max_stacks, "a language has room for 19 stacks of users' types");
        require(!find_stack(name) && !custom_stack(typeid(T)), "the language has that stack already");
        auto const stack = static_cast<type>(stack_count());
        custom_.push_back({std::move(name), typeid(T), sizeof(T),
                           [](cell a, cell b) { return decode<T>(a) == decode<T>(b); }});
        stacks_.add(stack);
        return stack;
    }

    // Looking things up

    stack_set stacks() const { return stacks_; }
    std::size_t stack_count() const { return type_names.size() + custom_.size(); }
    std::string_view name_of(type stack) const {
        return stack < type::first_custom ? type_names[index_of(stack)] : std::string_view(about(stack).name);
    }
    std::optional<type> find_stack(std::string_view name) const {
        for (std::size_t i = 0; i < stack_count(); ++i)
            if (name_of(static_cast<type>(i)) == name) return static_cast<type>(i);
        return std::nullopt;
    }
    type type_of(value const& held) const {
        auto const* const own = std::get_if<boxed>(&held);
        return own ? declared_stack(own->id) : static_cast<type>(held.index());
    }

    /// The instruction of that name, or null.
    code find(std::string_view name) const {
        auto const found = instructions_.find(name);
        return found == instructions_.end() ? nullptr : &found->second.self;
    }

    /// The item that a text such as `tagged_123` names, if it is a variant of an instruction.
    std::optional<item> find_variant(std::string_view word) const {
        auto const cut = word.rfind('_');
        if (cut == std::string_view::npos) return std::nullopt;
        code const known = find(word.substr(0, cut));
        auto const number = number_in<std::uint32_t>(word.substr(cut + 1));
        if (!known || !number || *number >= known->op->variants) return std::nullopt;
        return item{known->op, *number};
    }

    /// In the order of their names.
    std::vector<item> instructions() const {
        std::vector<item> all;
        all.reserve(instructions_.size());
        for (auto const& [name, defined] : instructions_) all.push_back(defined.self);
        return all;
    }

    // Values

    /// A literal whose string or vector lives as long as the language. Safe on several threads.
    item literal(value const& constant) const {
        auto const stack = type_of(constant);
        require(stack < type::code, "a constant of a user's type must be an instruction without arguments");
        return literal_item(stack, constants_.keep(constant));
    }

    /// The value in a cell of any stack but code and exec.
    value load(type stack, cell c) const {
        if (stack < type::code) return detail::load_value(stack, c);
        auto const* const bytes = decode<std::byte const*>(c);
        return boxed{about(stack).id, {bytes, bytes + about(stack).size}};
    }
    bool same(type stack, cell a, cell b) const {
        return stack < type::code ? detail::same_value(stack, a, b) : about(stack).equal(a, b);
    }

private:
    struct definition {
        instruction op;
        item self;
    };
    struct custom_type {
        std::string name;
        std::type_index id;
        std::size_t size;
        bool (*equal)(cell, cell);
    };

    template <class T>
    type stack_of() const {
        if constexpr (detail::optional_like<T>)
            return stack_of<typename T::value_type>();
        else if constexpr (std::same_as<T, bool>)
            return type::boolean;
        else if constexpr (std::same_as<T, char32_t>)
            return type::character;
        else if constexpr (std::signed_integral<T>)
            return type::integer;
        else if constexpr (std::same_as<T, double>)
            return type::real;
        else if constexpr (std::same_as<T, text> || std::same_as<T, std::u32string>)
            return type::string;
        else if constexpr (std::same_as<T, code>)
            return type::code;
        else if constexpr (list_type<T> || requires(T v) { v.emplace_back(); })
            return vector_of(stack_of<typename T::value_type>());
        else {
            static_assert(custom_value<T>,
                          "graft: an instruction takes bool, int64_t, double, char32_t, text, list<T>, "
                          "or a trivially copyable type that has a stack");
            return declared_stack(typeid(T));
        }
    }

    template <class... Args>
    std::array<type, sizeof...(Args)> stacks_of(detail::types<Args...> /*arguments*/) const {
        static_assert((detail::argument<Args> && ...),
                      "graft: an instruction's arguments are bool, int64_t, double, char32_t, "
                      "push::text, push::list<T>, or a type that has a stack");
        return {stack_of<Args>()...};
    }

    custom_type const& about(type stack) const { return custom_.at(index_of(stack) - type_names.size()); }
    std::optional<type> custom_stack(std::type_index id) const {
        for (std::size_t i = 0; i < custom_.size(); ++i)
            if (custom_[i].id == id) return static_cast<type>(type_names.size() + i);
        return std::nullopt;
    }
    type declared_stack(std::type_index id) const {
        if (auto const stack = custom_stack(id)) return *stack;
        throw bad_input("the language has no stack for a type of yours: call add_stack first");
    }

    [[gnu::noinline]] void add_function(std::string_view name, instruction op, std::span<type const> in,
                                        type out) {
        require(in.size() == op.pure->arity, "an instruction needs one stack for each argument");
        for (std::size_t i = 0; i < in.size(); ++i) {
            op.in[i] = in[i];
            op.depth[i] = static_cast<std::uint8_t>(std::ranges::count(in.first(i), in[i]));
            op.stacks.add(in[i]);
        }
        op.out = out;
        op.stacks.add(out);
        define(name, op);
    }

    [[gnu::noinline]] void add_control_op(std::string_view name, control const& about, instruction op) {
        for (auto const stack : about.stacks) op.stacks.add(stack);
        std::copy_n(about.stacks.begin(), std::min(about.stacks.size(), max_arity), op.in.begin());
        op.opens = about.opens;
        op.variants = about.variants;
        for (std::size_t i = 0; i < about.writes.size(); ++i) {
            op.writes.at(i) = find(about.writes[i]);
            if (!op.writes[i]) throw bad_input("unknown instruction '" + about.writes[i] + "'");
        }
        define(name, op);
    }

    /// Whether a variant of an instruction of that name could read as something else.
    bool would_be_hidden(std::string_view name) const {
        auto const prefix = std::string(name) + '_';
        return name == "input" || std::ranges::any_of(instructions_, [&](auto const& known) {
                   return known.first.starts_with(prefix) &&
                          number_in<std::uint32_t>(std::string_view(known.first).substr(prefix.size()))
                              .has_value();
               });
    }

    void define(std::string_view name, instruction const& op) {
        auto const refuse = [&](char const* cause) {
            throw bad_input("instruction '" + std::string(name) + "': " + cause);
        };
        bool const reserved = name == "true" || name == "false" || name == "close" ||
                              name.starts_with("input_") || find_variant(name) ||
                              (op.variants > 0 && would_be_hidden(name));
        if (name.find_first_of("0123456789+-.") == 0 ||
            name.find_first_of(" \t\r\n()[]\"'") != std::string_view::npos || name.empty() || reserved)
            refuse("program text could not tell that name from something else");
        if (!stacks_.includes(op.stacks)) refuse("it needs a stack that the language lacks");
        auto const [entry, is_new] = instructions_.try_emplace(std::string(name));
        if (!is_new) refuse("the language has it already");
        entry->second = {op, {&entry->second.op, 0}};
        entry->second.op.name = entry->first;
        entry->second.op.number = static_cast<std::uint32_t>(instructions_.size());
    }

    stack_set stacks_;
    std::vector<custom_type> custom_;
    std::map<std::string, definition, std::less<>> instructions_;
    mutable detail::value_pool constants_;
};

} // namespace graft::push
