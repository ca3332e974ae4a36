#pragma once

#include <graft/core/error.hpp>

#include <boost/locale/encoding_utf.hpp>

#include <string>
#include <string_view>

namespace graft {

/// The characters of UTF-8 text. Throws `bad_input` for any other bytes.
inline std::u32string from_utf8(std::string_view text) {
    namespace conv = boost::locale::conv;
    try {
        return conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size(), conv::stop);
    } catch (conv::conversion_error const&) {
        throw bad_input("the text is not UTF-8");
    }
}

inline std::string to_utf8(std::u32string_view text) {
    return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
}

} // namespace graft
