// expect: an instruction's arguments are bool, int64_t
#include <graft/push/language.hpp>

void add(graft::push::language& lang) {
    lang.add("size", [](std::u32string const& s) { return std::ssize(s); });
}
