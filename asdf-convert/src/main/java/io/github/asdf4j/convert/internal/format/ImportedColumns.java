package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.internal.rows.DeferredColumn;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.internal.text.Faults;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Columns that an import makes of stored ones, while they are read. */
public final class ImportedColumns {
  private ImportedColumns() {}

  /** Holds the place of values that cannot be read, so that the others can be chosen. */
  public static Node refused(String file, ReadOptions options, long rows, String cause) {
    AsdfException fault =
        Faults.with(
            Faults.at(new UnsupportedFeatureException(cause), file, ""), Remedy.CHOOSE_COLUMNS);
    return new DeferredColumn(
            file,
            options,
            rows,
            () -> {
              throw fault;
            },
            () -> {
              throw fault;
            })
        .root()
        .node();
  }

  /** An array with an element for each text, and no mask. */
  public static NdArray ofEach(NdArray texts, Datatype type, BiConsumer<String, ByteBuffer> put) {
    return NdArray.produced(
        type,
        texts.shape(),
        (start, into) -> {
          String[] run = new String[into.remaining() / type.size()];
          texts.unmasked().read(start, run);
          for (String text : run) {
            put.accept(text, into);
          }
        });
  }

  /** Texts as {@code ucs4}, after a change that makes none longer. The mask stays. */
  public static NdArray respelled(NdArray texts, UnaryOperator<String> change) {
    int length = Math.max(1, texts.datatype().length());
    NdArray changed =
        ofEach(
            texts,
            Datatype.string(Datatype.Kind.UCS4, length),
            (text, into) -> putText(change.apply(text), length, into));
    return texts.hasMask() ? changed.withMask(texts.mask()) : changed;
  }

  /** Puts one element of {@code ucs4}. */
  public static void putText(String text, int length, ByteBuffer into) {
    int end = into.position() + length * Integer.BYTES;
    text.codePoints().forEach(into::putInt);
    into.put(new byte[end - into.position()]);
  }

  /** A column of ISO text, with the metadata by which a tree gets it as times. */
  public static Column asTimes(Column text, String scale) {
    Node own = text.metadata();
    return Cells.anyMissing(text)
        ? text.withMetadata(own.with("/scale", scale))
        : text.withValues(text.values().unmasked())
            .withMetadata(
                own.with(
                    "/time",
                    text.values().size() == 0
                        ? Node.of(Map.of("format", "iso")).with("/scale", scale)
                        : Map.of("scale", scale)));
  }
}
