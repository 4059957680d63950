package io.github.asdf4j.cli.tune;

import java.util.List;

/**
 * The result of tuning one array.
 *
 * @param pointers the array, then the others that share its block and so need the same codec
 * @param bytes the array's plain size
 * @param sampled how much of it was tried
 * @param trials every trial, smallest output first
 * @param chosen the one to use
 */
public record Advice(
    List<String> pointers, long bytes, int sampled, List<Trial> trials, Trial chosen) {}
