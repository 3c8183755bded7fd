// Association rules and itemsets as text, CSV or JSON. Unless they are sorted, they are written as
// the search finds them, in constant memory.
#pragma once

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/io/output_format.hpp>
#include <conceptlearn/mining/associations.hpp>
#include <conceptlearn/mining/itemsets.hpp>

namespace conceptlearn {

mining_result write_associations(const context& source, const text_sink& sink,
                                 output_format format = output_format::text,
                                 const association_options& options = {});

mining_result write_itemsets(const context& source, const text_sink& sink,
                             output_format format = output_format::text,
                             const itemset_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/association_output.hpp>
#endif
