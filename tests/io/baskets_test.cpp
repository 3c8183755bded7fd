#include <sstream>
#include <string>

#include <conceptlearn/io/baskets.hpp>
#include <conceptlearn/io/context_file.hpp>
#include <conceptlearn/io/fimi.hpp>
#include <conceptlearn/lattice/formal_concept.hpp>

#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

std::string format_baskets(const cl::context& source) {
  std::string text;
  for (std::size_t object = 0; object < source.object_count(); ++object)
    text += cl::detail::format_attribute_set(source, source.rows()[object]);
  return text;
}

cl::context_file parse_context_text(const std::string& text,
                                    const cl::context_file_options& options = {}) {
  std::istringstream in(text);
  return cl::read_context(in, options);
}

constexpr const char* breakfast_baskets = "{milk, tea}{jam, milk}{jam, milk, tea}{milk}";

}  // namespace

TEST_CASE("Baskets are detected however they were saved") {
  const std::string text =
      GENERATE("tea,milk\nmilk,jam\ntea,milk,jam\nmilk\n",
               "\xEF\xBB\xBFtea , milk\r\n\r\n\"milk\",jam\r\ntea,milk,jam\r\nmilk",
               "tea;milk;\nmilk;jam;\ntea;milk;jam\nmilk;;\n",
               "sep=|\ntea|milk\nmilk|jam\ntea|milk|jam\nmilk\n",
               "tea\tmilk\nmilk\tjam\ntea\tmilk\tjam\nmilk\n");
  CHECK(format_baskets(parse_context_text(text).context) == breakfast_baskets);
}

TEST_CASE("A basket's repeated items and missing markers are dropped") {
  CHECK(format_baskets(cl::parse_baskets("tea,NA,tea\n\"a,b\"\n", {.missing = {"NA"}})) ==
        "{tea}{\"a,b\"}");
  CHECK(format_baskets(cl::parse_baskets("tea milk\njam\n")) == "{milk, tea}{jam}");
}

TEST_CASE("Pairs are grouped by basket, with or without a header") {
  const std::string pairs = "A,tea\nB,milk\nA,milk\nB,jam\nC,tea\nC,milk\nC,jam\nD,milk\nA,tea\n";
  const cl::context source = cl::parse_pairs("order,item\n" + pairs);
  CHECK(format_baskets(source) == breakfast_baskets);
  CHECK(source.object_name(3) == "D");
  CHECK(cl::parse_pairs(pairs, {.header = false}) == source);
  CHECK(cl::parse_pairs(pairs).cross_count() == source.cross_count());
  CHECK(cl::parse_pairs("order,item\n" + pairs + "order,item\n") == source);
}

TEST_CASE("The columns of pairs are found by their usual names, or are named") {
  const std::string rows = "tea,2,A\njam,1,A\ntea,1,B\n";
  CHECK(format_baskets(cl::parse_pairs("Product,n,Order ID\n" + rows)) == "{jam, tea}{tea}");
  CHECK(format_baskets(cl::parse_pairs("what,n,who\n" + rows,
                                       {.object_names = "who", .item_names = "what"})) ==
        "{jam, tea}{tea}");
  CHECK_THROWS_WITH(cl::parse_pairs("what,n,who\n" + rows), contains_text("`item_names`"));
  CHECK_THROWS_WITH(cl::parse_pairs("order,item\nA,tea,jam\n"), contains_text("line 2"));
  CHECK_THROWS_WITH(cl::parse_pairs("order,item\nA,tea\n,jam\n"), contains_text("line 3"));
}

TEST_CASE("An SPMF file has comments and item names") {
  const std::string header = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=milk\n# baskets\n\n";
  CHECK(format_baskets(parse_context_text(header + "1 2\n% more\n2 3\n").context) ==
        "{tea, milk}{milk, 3}");
  CHECK_THROWS_WITH(cl::parse_fimi(header + "1 -1\n"), contains_text("line 6"));
  CHECK_THROWS_WITH(cl::parse_fimi("@relation r\n"), contains_text("`format"));
}

TEST_CASE("Lines that fit two formats are an error that names the option") {
  const std::string text =
      GENERATE("order,item\nA,tea\nA,milk\nB,tea\n", "order,item,n\nA,tea,1\nA,milk,1\nB,tea,2\n",
               "tea,milk\nmilk,jam\njam,tea\n", "i1,i2,i3\ntea,,\njam,tea,\ntea,jam,milk\n");
  CHECK_THROWS_WITH(parse_context_text(text), contains_text("`format = context_format::table`"));
}

TEST_CASE("Tables are not taken for baskets or pairs") {
  const std::string text =
      GENERATE(",h,k\ncup,x,x\nmug,x,\njar,,\n", "a,b,c\n1,2,x\n2,1,y\n3,1,x\n",
               "size,ok\nS,no\nS,no\nS,yes\nL,yes\nL,yes\nL,yes\n");
  CHECK(parse_context_text(text).table.has_value());
  CHECK_THROWS_WITH(parse_context_text("a,b\nc,d\ne,f\ng,h\ni,j\nk,l,m\n"),
                    contains_text("line 6") && contains_text("context_format::baskets"));
}
