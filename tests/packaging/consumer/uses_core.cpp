#include <graft/core/utf8.hpp>

static_assert(__cplusplus >= 202002L, "the target asks for C++20");

int main() { return graft::from_utf8("é").size() == 1 ? 0 : 1; }
