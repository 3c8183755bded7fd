#pragma once

#include <string>

#include <conceptlearn/lattice/formal_concept.hpp>
#include <conceptlearn/mining/itemset.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::string to_string(const itemset& value) {
  return detail::format_concept({value.context, value.items, value.support}, false);
}

}  // namespace conceptlearn
