// Runs commands in a temporary directory, with the tool on the path and the example tables in
// $DATA.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include <sys/wait.h>

#include "support/catch.hpp"
#include "support/temporary_directory.hpp"

struct command_result {
  int status = 0;
  std::string out;
  std::string err;
};

class shell : public support::temporary_directory {
 public:
  command_result run(std::string_view commands) {
    write(".script", fmt::format("exec </dev/null >.out 2>.err\nPATH='{}':$PATH DATA='{}'\n{}\n",
                                 TOOL_DIRECTORY, DATA_DIRECTORY, commands));
    // NOLINTNEXTLINE(concurrency-mt-unsafe): these tests have one thread.
    const int status = std::system(fmt::format("cd '{}' && bash .script", path().string()).c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  /// The output of commands that must succeed.
  std::string output(std::string_view commands) {
    const command_result result = run(commands);
    CAPTURE(commands, result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }

  /// The message of commands that must fail with this status.
  std::string error(int status, std::string_view commands) {
    const command_result result = run(commands);
    CAPTURE(commands, result.err);
    CHECK(result.status == status);
    return result.err;
  }
};

inline std::string repeat_text(std::string_view text, int times) {
  std::string repeated_text;
  for (int i = 0; i < times; ++i) repeated_text += text;
  return repeated_text;
}
