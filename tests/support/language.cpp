#include <support/language.hpp>

#include <graft/push/builtin.hpp>

std::shared_ptr<graft::push::language const> const& support::full_language() {
    static std::shared_ptr<graft::push::language const> const all = graft::push::make_full_language();
    return all;
}
