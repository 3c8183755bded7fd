// A formal context: objects, attributes, and which object has which attribute.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn {

/// Takes four bytes for each cross. It is immutable, so copies share their memory.
class context {
 public:
  static constexpr std::size_t max_objects = 1'000'000'000;
  static constexpr std::size_t max_attributes = 10'000'000;

  struct named_row {
    std::string object;
    std::vector<std::string> attributes;
  };

  /// The form that readers fill.
  struct parts {
    std::vector<std::string> objects{};  ///< If empty, the objects are named 1, 2, 3...
    std::vector<std::string> attributes{};
    index_lists rows{};  ///< Each object's attributes, in ascending order.
  };

  context();
  explicit context(parts table);

  /// `{{"cup", {"hollow", "handle"}}, {"jar", {"hollow"}}}`. Attributes are numbered in order of
  /// first occurrence.
  context(std::initializer_list<named_row> rows);

  /// From each attribute's objects, every one a set of size `object_count`.
  [[nodiscard]] static context from_extents(std::size_t object_count,
                                            std::vector<std::string> attributes,
                                            std::span<const bitset> extents,
                                            std::vector<std::string> objects = {});

  /// Throws `limit_error` above `max_objects` or `max_attributes`.
  static void check_size(std::size_t object_count, std::size_t attribute_count);

  [[nodiscard]] std::size_t object_count() const { return rows().size(); }
  [[nodiscard]] std::size_t attribute_count() const { return parts_->attributes.size(); }
  [[nodiscard]] std::size_t cross_count() const { return rows().items.size(); }

  [[nodiscard]] std::span<const std::string> attribute_names() const { return parts_->attributes; }
  [[nodiscard]] const std::string& attribute_name(std::size_t attribute) const {
    return parts_->attributes.at(attribute);
  }
  [[nodiscard]] bool has_object_names() const { return !parts_->objects.empty(); }
  [[nodiscard]] std::string object_name(std::size_t object) const;

  /// The attributes, or the objects, with these names.
  [[nodiscard]] bitset attributes(const std::vector<std::string>& names) const;
  [[nodiscard]] bitset objects(const std::vector<std::string>& names) const;

  /// `rows()[object]` lists its attributes, in ascending order.
  [[nodiscard]] const index_lists& rows() const { return parts_->rows; }
  /// `columns()[attribute]` lists its objects, in ascending order.
  [[nodiscard]] const index_lists& columns() const;

  [[nodiscard]] bool has(std::size_t object, std::size_t attribute) const;

  /// The attributes that all these objects have.
  [[nodiscard]] bitset intent_of(const bitset& object_set) const;
  /// The objects that have all these attributes.
  [[nodiscard]] bitset extent_of(const bitset& attribute_set) const;
  /// The same for a list in ascending order.
  [[nodiscard]] bitset extent_of(index_span attribute_list) const;
  /// All the attributes that follow from these.
  [[nodiscard]] bitset closure(const bitset& attribute_set) const;

  /// Objects become attributes, and attributes objects.
  [[nodiscard]] context transposed() const;
  /// Only these objects and attributes.
  [[nodiscard]] context subcontext(const bitset& object_set, const bitset& attribute_set) const;
  /// Keeps the first of equal rows and of equal columns. The lattice stays isomorphic.
  [[nodiscard]] context clarified() const;
  /// Clarifies, then drops each row and each column that is an intersection of others: the smallest
  /// context with an isomorphic lattice.
  [[nodiscard]] context reduced() const;

  bool operator==(const context& other) const;

 private:
  struct indexed_parts;

  [[nodiscard]] const indexed_parts& get_indexed_parts() const;
  [[nodiscard]] std::vector<std::string> list_object_names() const;

  std::shared_ptr<parts> parts_;  ///< Points to an `indexed_parts`.
};

namespace detail {

/// The indices of `names` in `known_names`. An unknown one is an `input_error` that calls it
/// `noun`.
bitset find_context_names(std::span<const std::string> names,
                          std::span<const std::string> known_names, std::string_view noun);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/context.hpp>
#endif
