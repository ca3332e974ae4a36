#include "../commands.hpp"

#include <graft/push/builtin.hpp>

std::shared_ptr<graft::push::language const> const& cli::full_language() {
    static std::shared_ptr<graft::push::language const> const all = graft::push::make_full_language();
    return all;
}
