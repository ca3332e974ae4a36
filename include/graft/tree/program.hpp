#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace graft::tree {

struct node {
    std::uint16_t symbol = 0;
    bool frozen = false;       ///< variation neither changes nor removes it
    std::uint32_t size = 1;    ///< of its subtree, which follows it
    std::uint64_t payload = 0; ///< a constant's value, or a tag

    bool operator==(node const&) const = default;
};

using subtree = std::span<node const>;

/// Tree GP's genome: one or more trees, the branches, each in prefix order.
struct program {
    std::vector<node> nodes;

    program() = default;
    explicit program(subtree tree) : nodes(tree.begin(), tree.end()) {}

    std::size_t size() const { return nodes.size(); }
    subtree at(std::size_t root) const { return subtree(nodes).subspan(root, nodes[root].size); }

    std::vector<subtree> branches() const {
        std::vector<subtree> all;
        for (std::size_t root = 0; root < size(); root += nodes[root].size) all.push_back(at(root));
        return all;
    }
    /// The number of the branch that a node is in.
    std::size_t branch_of(std::size_t index) const {
        std::size_t number = 0;
        for (std::size_t end = nodes[0].size; end <= index; end += nodes[end].size) ++number;
        return number;
    }

    void append(subtree tree) { nodes.insert(nodes.end(), tree.begin(), tree.end()); }
    /// Appends `root`, and then whatever `add_arguments()` appends as its subtree.
    void append(node root, auto const& add_arguments) {
        auto const first = size();
        nodes.push_back(root);
        add_arguments();
        nodes[first].size = static_cast<std::uint32_t>(size() - first);
    }

    /// Becomes `host`, with `graft` in the place of the subtree at `index`.
    void assign_grafted(program const& host, std::size_t index, subtree graft) {
        auto const removed = host.nodes[index].size;
        nodes.clear();
        append(subtree(host.nodes).first(index));
        append(graft);
        append(subtree(host.nodes).subspan(index + removed));
        for (std::size_t i = 0; i < index;) {
            bool const is_above = i + nodes[i].size > index;
            if (is_above) nodes[i].size += static_cast<std::uint32_t>(graft.size()) - removed;
            i += is_above ? 1 : nodes[i].size;
        }
    }

    void set_frozen(bool frozen) {
        for (auto& one : nodes) one.frozen = frozen;
    }

    bool operator==(program const&) const = default;
};

/// Calls `use(subtree)` for each argument of a tree's root.
void for_each_argument(subtree tree, auto const& use) {
    for (std::size_t i = 1; i < tree.size(); i += tree[i].size) use(tree.subspan(i, tree[i].size));
}

template <class T>
concept payload_type = std::is_trivially_copyable_v<T> && std::default_initializable<T> && sizeof(T) <= 8;

template <payload_type T>
std::uint64_t to_payload(T const& value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
}

template <payload_type T>
T from_payload(std::uint64_t bits) {
    T value;
    std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
    return value;
}

} // namespace graft::tree
