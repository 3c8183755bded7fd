#pragma once

#include <string>

#include <conceptlearn/io/csv_writer.hpp>
#include <conceptlearn/io/subgroups_csv.hpp>

namespace conceptlearn {

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_csv(const subgroup_result& result) {
  csv_writer writer;
  writer.field("subgroup").field("covers").field("new_covers");
  if (result.positive) writer.field("positives");
  writer.field(result.positive ? "rate" : "mean");
  writer.field(result.positive ? "overall_rate" : "overall_mean");
  for (const char* const name :
       {"lift", "interval_low", "interval_high", "quality", "p_value", "significant", "exact"})
    writer.field(name);
  writer.end_row();
  for (const subgroup& group : result.subgroups) {
    writer.field(to_string(group));
    writer.field(detail::format_text("{}", group.covers));
    writer.field(detail::format_text("{}", group.new_covers));
    if (result.positive) writer.field(detail::format_text("{}", group.positives));
    writer.field(group.mean).field(result.mean);
    if (group.lift)
      writer.field(*group.lift);
    else
      writer.field("");
    if (group.interval)
      writer.field(group.interval->low).field(group.interval->high);
    else
      writer.field("").field("");
    writer.field(group.quality).field(group.p_value);
    writer.field(group.is_significant() ? "true" : "false").field(result.exact ? "true" : "false");
    writer.end_row();
  }
  return writer.take();
}

}  // namespace conceptlearn
