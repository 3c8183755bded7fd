// A mock producer of Arrow structs that counts their releases.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/io/arrow.hpp>

namespace support {

using arrow_buffer = std::vector<char>;

template <class T>
arrow_buffer to_buffer(const std::vector<T>& values) {
  arrow_buffer bytes(values.size() * sizeof(T));
  if (!bytes.empty()) std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

/// "101" has the bits 0 and 2.
inline arrow_buffer to_bitmap(const std::string& bits) {
  arrow_buffer bytes((bits.size() + 7) / 8);
  for (std::size_t i = 0; i < bits.size(); ++i)
    if (bits[i] == '1') bytes[i / 8] = static_cast<char>(bytes[i / 8] | (1 << (i % 8)));
  return bytes;
}

/// An array with its field. `buffers[0]` is the validity bitmap, and is empty if no cell is null.
struct mock_array {
  std::string name{};
  std::string format{};
  std::size_t length = 0;
  std::vector<arrow_buffer> buffers{};
  std::size_t offset = 0;
  std::vector<mock_array> dictionary{};  ///< One array or none.
  std::vector<mock_array> children{};

  [[nodiscard]] mock_array with_validity(const std::string& bits) && {
    buffers[0] = to_bitmap(bits);
    return std::move(*this);
  }

  [[nodiscard]] mock_array with_dictionary(mock_array values) && {
    dictionary.push_back(std::move(values));
    return std::move(*this);
  }

  [[nodiscard]] mock_array slice(std::size_t first, std::size_t count) const {
    mock_array sliced = *this;
    sliced.offset += first;
    sliced.length = count;
    return sliced;
  }
};

template <class T>
mock_array make_primitive_array(std::string name, std::string format,
                                const std::vector<T>& values) {
  return {std::move(name), std::move(format), values.size(), {{}, to_buffer(values)}};
}

inline mock_array make_boolean_array(std::string name, const std::string& bits) {
  return {std::move(name), "b", bits.size(), {{}, to_bitmap(bits)}};
}

template <class Offset = std::int32_t>
mock_array make_string_array(std::string name, const std::vector<std::string>& values) {
  std::vector<Offset> offsets{0};
  arrow_buffer bytes;
  for (const std::string& value : values) {
    bytes.insert(bytes.end(), value.begin(), value.end());
    offsets.push_back(static_cast<Offset>(bytes.size()));
  }
  bytes.shrink_to_fit();  // So that a sanitizer sees a read past the end.
  return {std::move(name),
          sizeof(Offset) == 4 ? "u" : "U",
          values.size(),
          {{}, to_buffer(offsets), bytes}};
}

inline mock_array make_string_view_array(std::string name, const std::vector<std::string>& values) {
  std::vector<std::uint32_t> views(4 * values.size());
  arrow_buffer bytes;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string& value = values[i];
    views[4 * i] = static_cast<std::uint32_t>(value.size());
    std::memcpy(&views[(4 * i) + 1], value.data(), value.size() > 12 ? 4 : value.size());
    if (value.size() <= 12) continue;
    views[(4 * i) + 3] = static_cast<std::uint32_t>(bytes.size());
    bytes.insert(bytes.end(), value.begin(), value.end());
  }
  return {std::move(name),
          "vu",
          values.size(),
          {{}, to_buffer(views), bytes, to_buffer(std::vector{std::ssize(bytes)})}};
}

inline mock_array make_batch(std::vector<mock_array> columns) {
  const std::size_t length = columns.front().length;
  return {.format = "+s",
          .length = length,
          .buffers = {arrow_buffer()},
          .children = std::move(columns)};
}

/// It owns the memory, so it must outlive the structs that it exports.
class arrow_producer {
 public:
  /// The first batch gives the schema. The stream fails in place of the batch `failing_index`.
  explicit arrow_producer(std::vector<mock_array> batches,
                          std::optional<std::size_t> failing_index = {})
      : batches_(std::move(batches)), failing_index_(failing_index) {}

  [[nodiscard]] bool has_released_each_once() const {
    return std::all_of(release_counts_.begin(), release_counts_.end(),
                       [](int count) { return count == 1; });
  }

  ArrowSchema export_schema() { return make_root(make_schema(batches_.front())); }
  ArrowArray export_batch(std::size_t index) { return make_root(make_array(batches_[index])); }

  ArrowArrayStream export_stream() {
    next_index_ = 0;
    stream_release_count_ = &release_counts_.emplace_back();
    return {.get_schema =
                [](ArrowArrayStream* self, ArrowSchema* out) {
                  *out = get_producer(self).export_schema();
                  return 0;
                },
            .get_next = [](ArrowArrayStream* self,
                           ArrowArray* out) { return get_producer(self).export_next(*out); },
            .get_last_error = [](ArrowArrayStream* /*self*/) { return "the file is truncated"; },
            .release =
                [](ArrowArrayStream* self) {
                  ++*get_producer(self).stream_release_count_;
                  self->release = nullptr;
                },
            .private_data = this};
  }

 private:
  static arrow_producer& get_producer(ArrowArrayStream* stream) {
    return *static_cast<arrow_producer*>(stream->private_data);
  }

  int export_next(ArrowArray& out) {
    if (next_index_ == failing_index_) return EIO;
    out = next_index_ < batches_.size() ? export_batch(next_index_++) : ArrowArray{};
    return 0;
  }

  template <class T>
  T make_root(T item) {
    item.private_data = &release_counts_.emplace_back();
    item.release = [](T* self) {
      ++*static_cast<int*>(self->private_data);
      self->release = nullptr;
    };
    return item;
  }

  ArrowSchema make_schema(const mock_array& source) {
    std::vector<ArrowSchema*>& children = schema_lists_.emplace_back();
    for (const mock_array& child : source.children)
      children.push_back(&schemas_.emplace_back(make_schema(child)));
    ArrowSchema schema{};
    schema.format = source.format.c_str();
    schema.name = source.name.c_str();
    schema.n_children = std::ssize(children);
    schema.children = children.data();
    for (const mock_array& values : source.dictionary)
      schema.dictionary = &schemas_.emplace_back(make_schema(values));
    return schema;
  }

  ArrowArray make_array(const mock_array& source) {
    std::vector<const void*>& buffers = buffer_lists_.emplace_back();
    for (const arrow_buffer& buffer : source.buffers)
      buffers.push_back(buffer.empty() ? nullptr : buffer.data());
    std::vector<ArrowArray*>& children = array_lists_.emplace_back();
    for (const mock_array& child : source.children)
      children.push_back(&arrays_.emplace_back(make_array(child)));
    ArrowArray array{};
    array.length = static_cast<std::int64_t>(source.length);
    array.null_count = -1;  // Unknown.
    array.offset = static_cast<std::int64_t>(source.offset);
    array.n_buffers = std::ssize(buffers);
    array.buffers = buffers.data();
    array.n_children = std::ssize(children);
    array.children = children.data();
    for (const mock_array& values : source.dictionary)
      array.dictionary = &arrays_.emplace_back(make_array(values));
    return array;
  }

  std::vector<mock_array> batches_;
  std::optional<std::size_t> failing_index_;
  std::size_t next_index_ = 0;
  std::deque<int> release_counts_;
  int* stream_release_count_ = nullptr;
  std::deque<ArrowSchema> schemas_;
  std::deque<ArrowArray> arrays_;
  std::deque<std::vector<ArrowSchema*>> schema_lists_;
  std::deque<std::vector<ArrowArray*>> array_lists_;
  std::deque<std::vector<const void*>> buffer_lists_;
};

}  // namespace support
