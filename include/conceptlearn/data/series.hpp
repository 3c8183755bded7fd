// One column's cells, contiguous in memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/attribute.hpp>
#include <conceptlearn/data/cell.hpp>
#include <conceptlearn/data/code_vector.hpp>

namespace conceptlearn {

/// Numbers, with NaN for a missing cell, or codes, with `missing_code`.
class series {
 public:
  [[nodiscard]] static series numeric(std::string name, std::vector<double> numbers,
                                      std::string unit = {});
  [[nodiscard]] static series numeric(std::string name, std::vector<double> seconds,
                                      temporal_kind temporal);
  /// Refers to `numbers` without copying them. They must stay valid and unchanged as long as any
  /// copy of the series exists; each copy keeps `owner` alive.
  [[nodiscard]] static series view(conceptlearn::attribute declared,
                                   std::span<const double> numbers,
                                   std::shared_ptr<const void> owner = {});
  /// `codes` index `values`, which may come in any order and may repeat.
  [[nodiscard]] static series nominal(std::string name, const std::vector<std::string>& values,
                                      std::vector<code> codes);
  /// As `nominal`, for codes that are known to be in range. It keeps their width if it can.
  [[nodiscard]] static series encoded(std::string name, std::span<const std::string_view> values,
                                      code_vector codes);

  /// A declared domain rejects other values; an empty one becomes the values in `cells`.
  series(conceptlearn::attribute declared, std::span<const cell> cells);

  [[nodiscard]] const conceptlearn::attribute& attribute() const { return attribute_; }
  [[nodiscard]] const std::string& name() const { return attribute_.name(); }
  [[nodiscard]] std::size_t size() const { return numbers_.size() + stored_codes().size(); }
  /// Empty for a nominal column.
  [[nodiscard]] std::span<const double> numbers() const { return numbers_; }
  /// Empty for a numeric column. A file's column of up to 255 values has a byte for each cell.
  [[nodiscard]] const code_vector& stored_codes() const { return *codes_; }
  /// As `stored_codes`. If those are bytes, the first call makes and keeps a wider copy.
  [[nodiscard]] std::span<const code> codes() const {
    return codes_->bytes().empty() ? codes_->words() : expand_codes();
  }

  [[nodiscard]] cell operator[](std::size_t row) const;

  /// The given rows, in the given order, with the same domain.
  [[nodiscard]] series select(std::span<const std::size_t> rows) const;

 private:
  friend class dataset;
  struct code_storage;

  explicit series(conceptlearn::attribute declared);

  void set_numbers(std::vector<double> numbers);
  void set_codes(code_vector codes);
  void widen_codes();
  [[nodiscard]] std::span<const code> expand_codes() const;

  conceptlearn::attribute attribute_;
  std::span<const double> numbers_;
  std::shared_ptr<const void> numbers_owner_;
  std::shared_ptr<const code_vector> codes_;  ///< Points to a `code_storage`.
};

namespace detail {

/// Throws `option_error` if `labels`, which are integers, look like quantities and not like
/// classes.
void validate_integer_classes(const series& labels);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/series.hpp>
#endif
