package io.github.asdf4j.cli.values;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.convert.internal.values.Batches;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has statistics of its own: a whole element, a field, or half of a complex number. */
public final class ElementPart {
  private final String name;
  private final Datatype datatype;

  /** Where its values are in each element; a field with a shape has several. */
  private final int[] offsets;

  private final @Nullable Accumulator accumulator;

  private ElementPart(String name, Datatype datatype, int[] offsets) {
    this.name = name;
    this.datatype = datatype;
    this.offsets = offsets;
    this.accumulator = datatype.kind().isString() ? null : new Accumulator(datatype.kind());
  }

  public static List<ElementPart> of(Datatype datatype) {
    List<ElementPart> parts = new ArrayList<>();
    collect("", datatype, new int[] {0}, parts);
    return parts;
  }

  private static void collect(String name, Datatype type, int[] offsets, List<ElementPart> parts) {
    List<Datatype.Field> fields = type.fields();
    if (type.kind().isComplex()) {
      Datatype half = Datatype.of(type.kind() == Kind.COMPLEX64 ? Kind.FLOAT32 : Kind.FLOAT64);
      fields = List.of(new Datatype.Field("real", half), new Datatype.Field("imag", half));
    } else if (type.kind() != Kind.RECORD) {
      parts.add(new ElementPart(name, type, offsets));
    }
    int start = 0;
    for (Datatype.Field field : fields) {
      int size = field.datatype().size();
      int repeats = size == 0 ? 1 : field.size() / size;
      int[] inner = new int[offsets.length * repeats];
      for (int i = 0; i < inner.length; i++) {
        inner[i] = offsets[i / repeats] + start + i % repeats * size;
      }
      String path = name.isEmpty() ? field.name() : name + "." + field.name();
      collect(path, field.datatype(), inner, parts);
      start += field.size();
    }
  }

  /** Adds this part of each element of a batch that is not missing. */
  public void add(Batches batch, int count, int stride, Accumulator.Chunk chunk) {
    if (accumulator == null || offsets.length == 0) {
      return;
    }
    ByteBuffer values = batch.values();
    int size = datatype.size();
    if (size == stride && !batch.hasMask()) {
      accumulator.add(values, count, chunk);
      return;
    }
    ByteBuffer gathered = chunk.gathered;
    int held = 0;
    for (int element = 0; element < count; element++) {
      if (batch.isMissing(element)) {
        continue;
      }
      for (int offset : offsets) {
        copy(values, element * stride + offset, gathered, held * size, size);
        if (++held == Accumulator.CHUNK) {
          accumulator.add(gathered, held, chunk);
          held = 0;
        }
      }
    }
    accumulator.add(gathered, held, chunk);
  }

  private static void copy(ByteBuffer from, int source, ByteBuffer to, int target, int size) {
    switch (size) {
      case 1 -> to.put(target, from.get(source));
      case 2 -> to.putShort(target, from.getShort(source));
      case 4 -> to.putInt(target, from.getInt(source));
      default -> to.putLong(target, from.getLong(source));
    }
  }

  public Statistics result(long elements, long missingElements) {
    long count = elements * offsets.length;
    long missing = missingElements * offsets.length;
    return accumulator == null
        ? new Statistics(name, datatype, count, missing, 0, null)
        : accumulator.result(name, datatype, count, missing);
  }
}
