#include <csignal>
#include <filesystem>
#include <iterator>
#include <string>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <conceptlearn/io/write_file.hpp>

#include "support/catch.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;
namespace fs = std::filesystem;

namespace {

/// During its lifetime, a write past the first 100 bytes of a file fails as on a full disk.
class file_size_limit {
 public:
  file_size_limit() {
    getrlimit(RLIMIT_FSIZE, &previous_limit_);
    const rlimit reduced{100, previous_limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &reduced);
  }
  file_size_limit(const file_size_limit&) = delete;
  file_size_limit& operator=(const file_size_limit&) = delete;
  ~file_size_limit() {
    setrlimit(RLIMIT_FSIZE, &previous_limit_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
  rlimit previous_limit_{};
};

}  // namespace

TEST_CASE("Writing replaces a file whole, and keeps its permissions") {
  support::temporary_directory directory;
  const fs::path path = directory.write("model", "the old and longer text");
  const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, private_file);

  cl::write_file(path, "new");
  CHECK(directory.read("model") == "new");
  CHECK(fs::status(path).permissions() == private_file);
}

TEST_CASE("A write that fails halfway throws, keeps the old file and leaves no temporary file") {
  support::temporary_directory directory;
  const fs::path path = directory.write("model", "old");
  const auto write_past_limit = [&] {
    const file_size_limit limit;
    cl::write_file(path, std::string(1000, 'x'));
  };
  CHECK_THROWS_WITH(write_past_limit(), contains_text("cannot write"));
  CHECK(directory.read("model") == "old");
  CHECK(std::distance(fs::directory_iterator(directory.path()), {}) == 1);
}

TEST_CASE("Writing through a link changes the file that it points to") {
  support::temporary_directory directory;
  fs::create_symlink(directory.write("model", "old"), directory.path() / "link");
  cl::write_file(directory.path() / "link", "new");
  CHECK(directory.read("model") == "new");
  CHECK(fs::is_symlink(directory.path() / "link"));
}

TEST_CASE("A directory, or a path in a directory that does not exist, cannot be written") {
  const support::temporary_directory directory;
  CHECK_THROWS_AS(cl::write_file(directory.path(), "text"), cl::input_error);
  CHECK_THROWS_AS(cl::write_file(directory.path() / "absent" / "model", "text"), cl::input_error);
}

TEST_CASE("Writing through a dangling link creates the file that it points to") {
  const support::temporary_directory directory;
  fs::create_symlink("model", directory.path() / "link");
  cl::write_file(directory.path() / "link", "new");
  CHECK(directory.read("model") == "new");
  CHECK(fs::is_symlink(directory.path() / "link"));
}

TEST_CASE("A file keeps its other names") {
  support::temporary_directory directory;
  fs::create_hard_link(directory.write("model", "the old text"), directory.path() / "other");
  cl::write_file(directory.path() / "model", "new");
  CHECK(directory.read("other") == "new");
  CHECK(std::distance(fs::directory_iterator(directory.path()), {}) == 2);
}

TEST_CASE("A read-only file is refused, and root keeps a file's owner") {
  support::temporary_directory directory;
  const fs::path path = directory.write("model", "old");
  fs::permissions(path, fs::perms::owner_read);
  if (geteuid() != 0) {
    CHECK_THROWS_WITH(cl::write_file(path, "new"), contains_text("cannot write"));
    CHECK(directory.read("model") == "old");
    return;
  }
  constexpr uid_t owner = 1;
  REQUIRE(chown(path.c_str(), owner, owner) == 0);
  cl::write_file(path, "new");
  struct stat status{};
  REQUIRE(stat(path.c_str(), &status) == 0);
  CHECK(status.st_uid == owner);
}
