// CSV that is safe to open in a spreadsheet.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/config.hpp>

namespace conceptlearn {

/// Builds CSV a field at a time. Text that a spreadsheet would run as a formula gets an apostrophe
/// in front; a plain number such as -1 does not.
class csv_writer {
 public:
  csv_writer& field(std::string_view text);
  /// To nine significant digits.
  csv_writer& field(double number);

  void end_row();

  /// The rows ended since the last call.
  [[nodiscard]] std::string take();

 private:
  std::string text_;
  std::size_t field_count_ = 0;
};

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/csv_writer.hpp>
#endif
