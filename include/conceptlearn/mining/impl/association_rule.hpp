#pragma once

#include <string>

#include <conceptlearn/lattice/formal_concept.hpp>
#include <conceptlearn/mining/association_rule.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::string detail::format_association_measures(const association_rule& rule) {
  return format_text("support {}, confidence {:.3f}, lift {:.2f}, leverage {:.3g}", rule.support,
                     rule.confidence(), rule.lift(), rule.leverage());
}

CONCEPTLEARN_INLINE std::string to_string(const association_rule& rule) {
  return detail::format_text("{} -> {} ({})",
                             detail::format_attribute_set(rule.context, rule.antecedent),
                             detail::format_attribute_set(rule.context, rule.consequent),
                             detail::format_association_measures(rule));
}

}  // namespace conceptlearn
