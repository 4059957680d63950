package io.github.asdf4j.convert.internal.parquet;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive pages of one leaf, ready for the file.
 *
 * @param parts headers and bodies in turn
 * @param plainSize their size without compression
 * @param last the encoding of the last page that has values
 */
record Pages(
    List<ByteBuffer> parts,
    long plainSize,
    long nulls,
    Set<Encoding> encodings,
    @Nullable Encoding last,
    ValueEncoder.Range range) {}
