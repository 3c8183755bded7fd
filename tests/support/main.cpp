// Catch2 version 2 is header-only, and its main is compiled here once.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
