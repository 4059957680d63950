package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.WriteOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for an ASDF output.
 *
 * @param options codecs, dialect, tile, checksums and verifying
 * @param storage the storage, if one was asked for
 * @param standard the standard, if one was asked for
 */
public record AsdfChoices(
    WriteOptions options, @Nullable ArrayStorage storage, @Nullable String standard) {}
