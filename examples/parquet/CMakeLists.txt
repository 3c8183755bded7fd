# Built if DuckDB's C library is found. DUCKDB_ROOT names a prefix, such as a conda environment.
find_path(DUCKDB_INCLUDE_DIR duckdb.h HINTS ${DUCKDB_ROOT} PATH_SUFFIXES include)
find_library(DUCKDB_LIBRARY duckdb HINTS ${DUCKDB_ROOT} PATH_SUFFIXES lib)
if(NOT DUCKDB_INCLUDE_DIR OR NOT DUCKDB_LIBRARY)
  if(DUCKDB_ROOT)
    message(FATAL_ERROR "DUCKDB_ROOT is '${DUCKDB_ROOT}', which lacks duckdb.h or libduckdb")
  endif()
  return()
endif()

add_library(duckdb_table INTERFACE)
target_include_directories(duckdb_table SYSTEM INTERFACE ${DUCKDB_INCLUDE_DIR})
target_link_libraries(duckdb_table INTERFACE ${DUCKDB_LIBRARY})

conceptlearn_program(parquet_rules parquet_rules.cpp)
conceptlearn_compile_quickly(parquet_rules)
target_link_libraries(parquet_rules PRIVATE duckdb_table)
