// Find-S on a program's own enums: what do the poisonous seeds have in common?
#include <array>
#include <cstddef>
#include <cstdint>

#include <conceptlearn/hypothesis/find_s.hpp>

namespace cl = conceptlearn;

enum class color : std::uint8_t { green, brown, orange };
enum class toughness : std::uint8_t { hard, soft };
enum class fungus : std::uint8_t { no, yes };
enum class appearance : std::uint8_t { wrinkled, smooth };

// An enum with no formatter would print as its number.
template <class Enum>
constexpr std::array<const char*, 3> names{};
template <>
constexpr std::array<const char*, 3> names<color>{"green", "brown", "orange"};
template <>
constexpr std::array<const char*, 3> names<toughness>{"hard", "soft"};
template <>
constexpr std::array<const char*, 3> names<fungus>{"no", "yes"};
template <>
constexpr std::array<const char*, 3> names<appearance>{"wrinkled", "smooth"};

template <class Enum>
  requires(names<Enum>.front() != nullptr)
struct fmt::formatter<Enum> : fmt::formatter<fmt::string_view> {
  auto format(Enum value, fmt::format_context& context) const {
    return formatter<fmt::string_view>::format(names<Enum>.at(static_cast<std::size_t>(value)),
                                               context);
  }
};

struct seed {
  color shade;
  toughness shell;
  fungus mould;
  appearance skin;
  bool poisonous;
};

constexpr std::array seeds{
    seed{color::green, toughness::hard, fungus::no, appearance::wrinkled, true},
    seed{color::green, toughness::hard, fungus::yes, appearance::smooth, false},
    seed{color::brown, toughness::soft, fungus::no, appearance::wrinkled, false},
    seed{color::orange, toughness::hard, fungus::no, appearance::wrinkled, true},
    seed{color::green, toughness::soft, fungus::yes, appearance::smooth, true}};

using description = cl::hypothesis<cl::exact<color>, cl::exact<toughness>, cl::exact<fungus>,
                                   cl::exact<appearance>>;

constexpr auto learn(const auto& examples) {
  return cl::find_s<description>(examples, &seed::poisonous, &seed::shade, &seed::shell,
                                 &seed::mould, &seed::skin);
}

// The compiler can do the learning: two poisonous seeds of different colours warn of a third.
static_assert(learn(std::array{seeds[0], seeds[3]})
                  .hypothesis.covers(color::brown, toughness::hard, fungus::no,
                                     appearance::wrinkled));

int main() {
  description h;
  fmt::print("at the start{:12}h = {}\n", "", h);
  for (int number = 1; const seed& example : seeds) {
    if (example.poisonous) h.generalize(example.shade, example.shell, example.mould, example.skin);
    fmt::print("seed {} is {:14}h = {}\n", number++, example.poisonous ? "poisonous" : "safe", h);
  }

  const auto result = learn(seeds);
  fmt::print("\n{} covers {} safe seeds too, so no one conjunction fits these examples.\n",
             result.hypothesis, result.covered_negatives.size());
}
