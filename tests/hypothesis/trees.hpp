// A small taxonomy: oak and elm are broadleaf, pine is a conifer, both are trees; fern is not.
#pragma once

#include <cstdint>
#include <optional>

#include <conceptlearn/hypothesis/taxonomy.hpp>

enum class plant : std::uint8_t { oak, elm, pine, fern, broadleaf, conifer, tree };

constexpr std::optional<plant> get_parent(plant p) {
  if (p == plant::oak || p == plant::elm) return plant::broadleaf;
  if (p == plant::pine) return plant::conifer;
  if (p == plant::broadleaf || p == plant::conifer) return plant::tree;
  return std::nullopt;
}

using plants = conceptlearn::taxonomy<plant, get_parent>;
