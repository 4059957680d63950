package io.github.asdf4j.astro.internal.abacus;

import java.util.List;
import io.github.asdf4j.ReadOptions;
/**
 * The caller's choices.
 *
 * @param subsamples distinct and sorted
 */
public record Settings(boolean clean, boolean units, List<String> subsamples, ReadOptions reading) {}
