// The destination of `-o`: a file that is replaced atomically, or standard output.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace conceptlearn {
class file_writer;
}

namespace tool {

class output_file {
 public:
  /// An empty `path` or "-" is standard output.
  explicit output_file(const std::string& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  void write(std::string_view text);
  /// The file changes only here.
  void commit();

 private:
  std::unique_ptr<conceptlearn::file_writer> writer_;  ///< Null for standard output.
};

void write_output_file(const std::string& path, std::string_view text);

/// Whether `output_path` or standard output is the file `input_path`, under any name.
bool would_overwrite(const std::string& input_path, const std::string& output_path);

}  // namespace tool
