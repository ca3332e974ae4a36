#pragma once

#include <graft/push/format.hpp>
#include <graft/push/parse.hpp>

#include <memory>
#include <ostream>

namespace graft::push {

/// A program that keeps alive all that it needs, its language included. Copies are cheap.
class program {
public:
    /// From program text, without the outer brackets.
    program(std::shared_ptr<language const> lang, std::string_view source)
        : parts_(std::make_shared<parts>()) {
        detail::lexer tokens(source);
        parts_->root = detail::read_block(tokens, *lang, parts_->memory);
        parts_->lang = std::move(lang);
    }

    program(std::shared_ptr<language const> lang, genome genes) : parts_(std::make_shared<parts>()) {
        parts_->lang = std::move(lang);
        parts_->genes = std::move(genes);
        parts_->root = &parts_->translate(parts_->genes);
    }

    /// The outer block.
    item const& root() const { return *parts_->root; }
    language const& lang() const { return *parts_->lang; }

    std::string text() const {
        std::string result;
        for (std::size_t i = 0; i < root().reversed_children().size(); ++i)
            result += (i == 0 ? "" : " ") + to_text(child_of(root(), i));
        return result;
    }
    friend std::ostream& operator<<(std::ostream& out, program const& p) { return out << p.text(); }

private:
    struct parts {
        std::shared_ptr<language const> lang;
        genome genes;
        translator translate;
        arena memory;
        code root = nullptr;
    };
    std::shared_ptr<parts> parts_;
};

} // namespace graft::push
