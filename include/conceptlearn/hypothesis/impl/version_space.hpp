#pragma once

#include <conceptlearn/hypothesis/version_space.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE version_space<dynamic_hypothesis> learn_version_space(
    const dataset& data, std::string_view positive, version_space_options options) {
  return learn_version_space(data, positive, options, [](std::size_t, const auto&) {});
}

}  // namespace conceptlearn
