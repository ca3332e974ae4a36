#include <support/scratch_file.hpp>

#include <graft/transfer/archive_file.hpp>

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

using namespace graft::transfer;

namespace {

std::vector<piece> const pieces{{"input_0 \"a: # b\"", "median", "int -> stdout", 0},
                                {"int_max", "median", "int -> stdout", 2},
                                {"0110", "other", "", 0, {"a third"}, {{"a: task", 0.25}}}};

constexpr std::string_view version_1 = R"(graft archive 1

from: median
signature: int -> stdout
piece: input_0 "a: # b"
at: 2
piece: int_max

from: other
also from: a third
helped: 0.25 a: task
piece: 0110
)";

} // namespace

TEST_CASE("version 1 is written and read") {
    CHECK(archive_text(pieces) == version_1);
    CHECK(parse_archive(version_1, "a") == pieces);
}

TEST_CASE("an archive as people type it reads as a clean one") {
    CHECK(parse_archive(
              "\xEF\xBB\xBF# mine\r\n\r\n Graft Archive  1 \r\nFROM:median\rSignature :\tint -> stdout\n"
              "  piece:input_0 \"a: # b\"  \nat: 2\n# note\nPiece: int_max\nfrom: other\nAlso From: a "
              "third\nhelped:.25\t a: task\npiece: 0110",
              "a") == pieces);
    CHECK(parse_archive("", "a").empty());
}

TEST_CASE("a malformed archive is refused with its line") {
    auto const message = [](std::string_view text) { return refusal([&] { parse_archive(text, "a"); }); };
    CHECK(message("\ninput1,output1\n") ==
          "a:2: no archive of graft's: it must begin with 'graft archive 1'");
    CHECK(message("# nothing else") == "a: no archive of graft's: it must begin with 'graft archive 1'");
    CHECK(message("graft archive 2") == "a:1: archive version '2' is unknown: this graft reads version 1");
    CHECK(message("graft archive 1\r\nint_add").starts_with("a:2: a line must begin with 'piece:'"));
    CHECK(message("graft archive 1\nat: -1") == "a:2: '-1' is not a position");
    CHECK(message("graft archive 1\nhelped: 0,5 median").starts_with("a:2: 'helped:' takes a share"));
    CHECK_THROWS_AS(archive_text(std::vector<piece>{{"two\nlines"}}), graft::bad_input);
}

TEST_CASE("adding keeps what the user wrote, and never touches a file that is no archive") {
    scratch_file const file("# mine\ngraft archive 1\npiece: int_add", "archive");
    add_to_archive(file.path, pieces);
    CHECK(graft::read_file(file.path).starts_with("# mine\ngraft archive 1\npiece: int_add\n"));
    CHECK(load_archive(file.path).size() == 4);

    scratch_file const other("input1,output1\n", "cases");
    CHECK_THROWS_AS(add_to_archive(other.path, pieces), graft::bad_input);
    CHECK(graft::read_file(other.path) == "input1,output1\n");
}

TEST_CASE("a write that fails half way leaves the old archive whole") {
    scratch_file const file(version_1, "archive");
    rlimit old{};
    getrlimit(RLIMIT_FSIZE, &old);
    auto* const handler = std::signal(SIGXFSZ, SIG_IGN);
    rlimit const small{1000, old.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    auto const message = refusal([&] { save_archive(file.path, std::vector(1000, pieces[0])); });
    setrlimit(RLIMIT_FSIZE, &old);
    std::signal(SIGXFSZ, handler);
    check_message(message, file.path, ": cannot be written: File too large");
    CHECK(load_archive(file.path) == pieces);
}

TEST_CASE("adding what the file knows changes nothing, and what it does not know is merged") {
    scratch_file const file(version_1, "archive");
    add_to_archive(file.path, pieces);
    CHECK(graft::read_file(file.path) == version_1);
    add_to_archive(file.path, std::vector<piece>{{.text = "0110", .source = "new", .helped = {{"b", 0.5}}}});
    archive merged;
    merged.merge(load_archive(file.path));
    CHECK(merged.size() == 3);
    CHECK(merged[2] == piece{"0110", "other", "", 0, {"a third", "new"}, {{"a: task", 0.25}, {"b", 0.5}}});
}

TEST_CASE("processes that add to one archive at once lose nothing") {
    scratch_file const file("", "archive");
    std::filesystem::remove(file.path);
    constexpr std::size_t writers = 3;
    constexpr std::size_t each = 40;
    for (std::size_t writer = 0; writer < writers; ++writer) {
        if (fork() != 0) continue;
        for (std::size_t i = 0; i < each; ++i)
            add_to_archive(file.path, std::vector<piece>{{std::to_string(writer * each + i)}});
        _exit(0);
    }
    for (int status = 0; wait(&status) > 0;) CHECK(status == 0);
    archive found;
    found.merge(load_archive(file.path));
    CHECK(found.size() == writers * each);
}
