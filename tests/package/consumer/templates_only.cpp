// Uses only templates, so it builds in a second and needs none of the library's definitions.
#include <conceptlearn/hypothesis/find_s.hpp>

int main() {
  conceptlearn::hypothesis<conceptlearn::interval<int>> h;
  h.generalize(3);
  h.generalize(5);
  return fmt::format("{}", h) == "{[3, 5]}" ? 0 : 1;
}
