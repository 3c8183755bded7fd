#!/usr/bin/env Rscript
# Cubist at its defaults, with the folds and the output of rules_bench.cpp.
#
# usage: Rscript cubist.R r2 TABLE.csv...
#
# Its size is its conditions, a value set counting one, plus its linear terms. Its time is the CPU
# time of cubist(), which turns the table into text and parses that.
suppressMessages(library(Cubist))

count_matches <- function(pattern, lines) sum(lengths(regmatches(lines, gregexpr(pattern, lines))))

measure_fold <- function(fold, table) {
  is_test <- (seq_len(nrow(table)) - 1) %% 10 == fold
  features <- table[-ncol(table)]
  target <- table[[ncol(table)]]
  usage <- system.time(model <- cubist(features[!is_test, ], target[!is_test]), gcFirst = FALSE)
  residuals <- target[is_test] - predict(model, features[is_test, ])
  lines <- strsplit(model$model, "\n")[[1]]
  c(1 - sum(residuals^2) / (var(target[is_test]) * (sum(is_test) - 1)),
    sum(startsWith(lines, "conds=")),
    count_matches("att=", lines[startsWith(lines, "type=") | startsWith(lines, "coeff=")]),
    usage[["user.self"]] + usage[["sys.self"]])
}

for (path in commandArgs(trailingOnly = TRUE)[-1]) {
  table <- read.csv(path, na.strings = "?")
  # Cubist's parser takes punctuation in names and values for syntax.
  for (name in names(Filter(Negate(is.numeric), table)))
    table[[name]] <- factor(paste0("v", match(table[[name]], unique(table[[name]]))))
  names(table) <- paste0("x", seq_along(table))
  means <- rowMeans(sapply(if (nrow(table) > 15000) 0 else 0:2, measure_fold, table))
  cat("r2", tools::file_path_sans_ext(basename(path)), "Cubist", means, sep = ",")
  cat("\n")
}
