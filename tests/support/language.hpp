#pragma once

#include <graft/push/language.hpp>

#include <memory>

namespace support {

/// All built-in instructions, compiled once for all tests.
std::shared_ptr<graft::push::language const> const& full_language();

} // namespace support
