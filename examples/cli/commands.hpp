#pragma once

#include <graft/core/settings.hpp>
#include <graft/push/method.hpp>

#include <memory>
#include <string>
#include <vector>

namespace cli {

/// How files of cases are read, and what overrides a task's own or inferred settings.
struct task_options {
    std::vector<std::string> names;
    std::vector<std::string> tests;
    std::vector<std::string> types, escapes; ///< for all files of cases, or for each
    std::optional<std::string> stacks, instructions, without, answer_from, constants, random_constants;
    std::optional<std::uint32_t> step_limit;
    std::optional<std::size_t> length_limit, longest_genome;
    std::optional<double> tolerance, penalty;
};

struct synth_options {
    task_options tasks;
    graft::settings search;
    graft::push::machine_kind machine = graft::push::machine_kind::batched;
    std::optional<graft::kernel::tier> simd;
    bool thesis = false;
    std::size_t simplify = graft::push::method{}.simplification_steps;
    std::optional<std::string> transfer;
    std::optional<double> transfer_rate;
    std::string archive, log;
    bool read_only_archive = false;
    bool json = false;
};

struct push_options {
    std::string file;
    graft::push::machine_kind machine = graft::push::machine_kind::batched;
    bool trace = false;
};

void synth(synth_options const& options);
void demo(graft::settings const& search);
void run_push(push_options const& options);

/// All built-in instructions, compiled once.
std::shared_ptr<graft::push::language const> const& full_language();

} // namespace cli
