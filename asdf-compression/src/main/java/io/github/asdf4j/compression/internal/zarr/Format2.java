package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.numcodecs.DecoderChain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metadata of Zarr format 2: the content of {@code .zarray}. */
final class Format2 {
  static final ChunkKeys DEFAULT_KEYS = new ChunkKeys(false, ".");

  private Format2() {}

  /** Reads it, given the separator that holds if it names none. */
  static Metadata read(Fields fields, String separator) {
    fields.checkFormat(2);
    List<Map<String, Object>> codecs = new ArrayList<>();
    fields.items("filters").forEach(filter -> codecs.add(codec(filter)));
    if (fields.get("compressor") != null) {
      codecs.add(codec(fields.get("compressor")));
    }
    if (String.valueOf(fields.get("dtype")).matches("\\|?O")) {
      throw new UnsupportedFeatureException(
          "the array holds Python objects (codecs: "
              + DecoderChain.describe(codecs)
              + "), which have no ASDF datatype");
    }
    long[] chunks = Metadata.axes(fields.lengths("chunks", 0));
    long[] shape = fields.lengths("shape", 0);
    if (Arrays.stream(shape).anyMatch(length -> length == 0)) {
      // An empty array may have empty chunks.
      Arrays.setAll(chunks, axis -> Math.max(1, chunks[axis]));
    }
    boolean fortran = fields.word("order", "C", "F").equals("F");
    int[] order = new int[chunks.length];
    Arrays.setAll(order, i -> fortran ? order.length - 1 - i : i);
    ChunkKeys keys =
        new ChunkKeys(
            false,
            fields.word("dimension_separator", separator, separator.equals(".") ? "/" : "."));
    return Metadata.checked(
        () ->
            new Metadata(
                shape,
                Dtypes.ofFormat2(fields.get("dtype")),
                new Layout(chunks, order, codecs, null),
                fields.get("fill_value"),
                keys,
                fields.values()));
  }

  private static Map<String, Object> codec(@Nullable Object value) {
    Fields config = Fields.of("a codec", value);
    Map<String, Object> codec = Fields.object("id", config.text("id"));
    config.values().forEach(codec::put);
    return codec;
  }

  /** Describes a little-endian array in C order. The last codec is its compressor. */
  static Map<String, Object> write(Metadata array) {
    List<Map<String, Object>> codecs = array.layout.codecs();
    int last = codecs.size() - 1;
    return Fields.object(
        "chunks",
        Fields.list(Arrays.copyOf(array.layout.shape(), array.shape.length)),
        "compressor",
        last < 0 ? null : codecs.get(last),
        "dtype",
        Dtypes.toFormat2(array.encoding.datatype(), array.zarray.get("dtype")),
        "fill_value",
        array.fillValue,
        "filters",
        last < 1 ? null : codecs.subList(0, last),
        "order",
        "C",
        "shape",
        Fields.list(array.shape),
        "zarr_format",
        2);
  }
}
