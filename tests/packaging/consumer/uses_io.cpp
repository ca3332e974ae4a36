#include <graft/io/text_file.hpp>

#include <nlohmann/json_fwd.hpp>

int main() { return graft::io::read_text(__FILE__).starts_with("#include") ? 0 : 1; }
