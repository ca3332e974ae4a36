#include <support/scratch_file.hpp>

#include <graft/io/json_lines.hpp>
#include <graft/io/table.hpp>

using namespace graft;

namespace {

void check_unreadable(std::filesystem::path const& path, std::string const& expected) {
    check_message(refusal([&] { io::read_text(path); }), path, expected);
}

std::string joined(std::span<io::cell const> row) {
    std::string text;
    for (auto const& c : row) text += std::string(c.text) + '|';
    return text;
}

} // namespace

TEST_CASE("text is the same gzipped, with a byte-order mark and with any line ends") {
    for (auto const* text : {"é\nb\n", "\xEF\xBB\xBFé\r\nb\r\n", "é\rb\r", "é\r\nb\n"})
        for (auto const* name : {"text", "text.gz"})
            CHECK(io::read_text(scratch_file(text, name).path) == "é\nb\n");
}

TEST_CASE("an unreadable file is refused with its cause") {
    check_unreadable("no/such/file.csv", ": No such file");
    check_unreadable(std::filesystem::temp_directory_path(), ": Is a directory");
    check_unreadable(scratch_file("a\ncaf\xE9\n").path, ":2: the text is not UTF-8");

    scratch_file const zipped(std::string(1000, 'a'), "text.gz");
    SUBCASE("cut short") {
        resize_file(zipped.path, file_size(zipped.path) - 4);
        check_unreadable(zipped.path, ": the gzip data is cut short");
    }
    SUBCASE("with a wrong checksum") {
        std::fstream(zipped.path).seekp(-8, std::ios::end).write("crc!", 4);
        check_unreadable(zipped.path, ": the gzip data is damaged");
    }
}

TEST_CASE("a small gzip file that unpacks to gigabytes is refused") {
    scratch_file const member(std::string(1 << 20, 'a'), "member.gz");
    scratch_file const bomb("", "bomb");
    {
        std::ofstream out(bomb.path, std::ios::binary);
        for (int i = 0; i < 4000; ++i) out << std::ifstream(member.path, std::ios::binary).rdbuf();
    }
    check_unreadable(bomb.path, ": exceeds the limit of 268435456 bytes");
}

TEST_CASE("the limits on lines and columns hold") {
    check_unreadable(scratch_file(std::string(io::limits::lines.most + 1, '\n')).path,
                     ":4000001: exceeds the limit");
    check_unreadable(scratch_file(std::string(io::limits::line_bytes.most + 1, 'a')).path,
                     ":1: exceeds the limit");
    CHECK(refusal([] { io::table("t", std::string(io::limits::columns.most, ',')); }) ==
          "t:1: exceeds the limit of 100000 columns");
}

TEST_CASE("a table keeps blanks, undoes quoting and knows each row's line") {
    io::table const t("t", "A title\n\n x ,y,\n\"a,\"\"b\"\"\n\", c ,\n\n,\nit\"s,\"\"");
    CHECK(t.names() == std::vector<std::string>{"x", "y"});
    CHECK(t.header_line() == 3);
    REQUIRE(t.size() == 3);
    CHECK(joined(t[0]) == "a,\"b\"\n| c |");
    CHECK(joined(t[1]) == "||");
    CHECK(joined(t[2]) == "it\"s||");
    CHECK(std::vector{t.line(0), t.line(1), t.line(2)} == std::vector<std::size_t>{4, 7, 8});
    CHECK(t[0][0].quoted);
    CHECK_FALSE(t[0][1].quoted);
}

TEST_CASE("the separator is the one that splits the rows as it splits the header") {
    CHECK(io::table("t", "size, in m;price\n1,5;2,5\n3;4\n").separator() == ';');
    CHECK(io::table("t", "a\tb\n1,2,3\t;\n").separator() == '\t');
    CHECK(io::read_table(scratch_file("a,b\n;;;,\t\n").path).separator() == ',');
}

TEST_CASE("JSON Lines calls back with each object, and places the caller's faults") {
    scratch_file const file("{\"n\": 1}\n\n  \n{\"n\": 2}\n{\"m\": \"[{:\\\"\"}", "rows.jsonl");
    auto const fault = [&](auto action) {
        return refusal([&] { io::for_each_json_line(file.path, action); });
    };

    std::vector<int> seen;
    CHECK(fault([&](io::json const& row) { seen.push_back(row.value("n", 0)); }).empty());
    CHECK(seen == std::vector{1, 2, 0});
    check_message(fault([](io::json const& row) { require(row.at("n") == 1, "not one"); }), file.path,
                  ":4: not one");
    check_message(fault([](io::json const& row) { row.at("n"); }), file.path, ":5: key 'n' not found");
}
