#pragma once

#include <graft/core/numbers.hpp>
#include <graft/io/simulator/options.hpp>
#include <graft/io/text.hpp>

#include <bit>
#include <cstdint>
#include <fstream>

namespace graft::io::history {

/// The named arrays of a binary output file in the ECLIPSE format: big-endian Fortran records, of which one
/// gives an array's name, length and type, and the next ones its elements. Damage is a `simulation_failure`.
class output_arrays {
public:
    explicit output_arrays(std::filesystem::path const& path)
        : file_(path.filename().string()), in_(path, std::ios::binary) {
        if (!in_) throw simulation_failure("the simulator wrote no " + file_);
    }

    /// Moves to the next array, if there is one.
    bool next() {
        while (unread_ > 0) next_block();
        if (in_.peek() == std::ifstream::traits_type::eof()) return false;
        expect(read_record(16) == 16);
        name_ = detail::trimmed(std::string_view(record_).substr(0, 8));
        type_ = record_.substr(12);
        if (type_ == "INTE" || type_ == "REAL" || type_ == "LOGI" || type_ == "MESS")
            width_ = 4;
        else if (type_ == "DOUB" || type_ == "CHAR")
            width_ = 8;
        else
            width_ = type_[0] == 'C' ? number_in<std::size_t>(type_.substr(1)).value_or(0) : 0;
        expect(width_ > 0);
        unread_ = width_ * big_endian(std::string_view(record_).substr(8, 4));
        return true;
    }

    std::string const& name() const { return name_; }

    /// The present array, which must have `fewest` elements or more.
    std::vector<double> numbers(std::size_t fewest = 0) {
        expect(type_ == "INTE" || type_ == "REAL" || type_ == "DOUB");
        std::vector<double> result;
        for_each_element([&, type = type_[0]](std::string_view bytes) {
            auto const bits = big_endian(bytes);
            if (type == 'D')
                result.push_back(std::bit_cast<double>(bits));
            else if (type == 'R')
                result.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
            else
                result.push_back(static_cast<std::int32_t>(bits));
        });
        expect(result.size() >= fewest);
        return result;
    }

    std::vector<std::string> words() {
        expect(type_[0] == 'C');
        std::vector<std::string> result;
        for_each_element([&](std::string_view bytes) { result.emplace_back(detail::trimmed(bytes)); });
        return result;
    }

    void expect(bool holds) const {
        if (!holds) throw simulation_failure("the simulator's " + file_ + " is cut short or damaged");
    }

private:
    static std::uint64_t big_endian(std::string_view bytes) {
        std::uint64_t bits = 0;
        for (char const byte : bytes) bits = bits << 8U | static_cast<unsigned char>(byte);
        return bits;
    }

    std::size_t read_length() {
        std::array<char, 4> bytes{};
        expect(in_.read(bytes.data(), bytes.size()).good());
        return big_endian({bytes.data(), bytes.size()});
    }

    std::size_t read_record(std::size_t longest) {
        auto const length = read_length();
        expect(length > 0 && length <= longest);
        record_.resize(length);
        in_.read(record_.data(), static_cast<std::streamsize>(length));
        expect(read_length() == length);
        return length;
    }

    void next_block() {
        unread_ -= read_record(std::min(unread_, 1000 * width_));
        expect(record_.size() % width_ == 0);
    }

    void for_each_element(auto const& use) {
        while (unread_ > 0) {
            next_block();
            for (std::size_t i = 0; i < record_.size(); i += width_)
                use(std::string_view(record_).substr(i, width_));
        }
    }

    std::string file_;
    std::ifstream in_;
    std::string name_, type_, record_;
    std::size_t width_ = 0, unread_ = 0; ///< in bytes
};

/// The one file `stem.unified`, or else those of the report steps, such as `stem.S0001` for the `letter` S.
inline std::vector<std::filesystem::path> output_files(std::filesystem::path const& stem, char const* unified,
                                                       char letter) {
    if (auto const whole = stem.string() + '.' + unified; std::filesystem::exists(whole)) return {whole};
    auto const start = stem.filename().string() + '.' + letter;
    std::vector<std::filesystem::path> files;
    for (auto const& entry : std::filesystem::directory_iterator(stem.parent_path()))
        if (auto const name = entry.path().filename().string();
            name.starts_with(start) && number_in<unsigned>(name.substr(start.size())))
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

} // namespace graft::io::history
