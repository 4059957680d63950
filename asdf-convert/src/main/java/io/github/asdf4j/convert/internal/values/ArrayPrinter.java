package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.internal.array.Elements;
import io.github.asdf4j.internal.text.Spelling;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Streams the values of an array as text or JSON. */
public final class ArrayPrinter {
  private final Consumer<String> out;
  private final Batches batches;
  private final Datatype datatype;
  private final String place;
  private final boolean json;
  private boolean times;
  private int count;
  private int next;
  private int position;

  private ArrayPrinter(
      Consumer<String> out, Batches batches, Datatype datatype, String place, boolean json) {
    this.out = out;
    this.batches = batches;
    this.datatype = datatype;
    this.place = place;
    this.json = json;
    // A block that cannot be read at all then fails before anything is printed.
    this.count = batches.next();
  }

  /** Writes nested lists, with an object for each record and null for a missing value. */
  public static void json(Output out, NdArray array, String place) {
    try (Batches batches = new Batches(array)) {
      ArrayPrinter printer = new ArrayPrinter(out::print, batches, array.datatype(), place, true);
      printer.nested(array.shape(), 0, printer::element);
    }
  }

  /** Writes a line for each value of a vector or row of a matrix, and a gap between matrices. */
  public static void text(Output out, NdArray array, String place) {
    long[] shape = array.shape();
    long row = shape.length < 2 ? 1 : shape[shape.length - 1];
    long matrix = shape.length < 3 ? Long.MAX_VALUE : row * shape[shape.length - 2];
    try (Batches batches = new Batches(array)) {
      ArrayPrinter printer = new ArrayPrinter(out::print, batches, array.datatype(), place, false);
      for (long done = 1, size = array.size(); done <= size; done++) {
        printer.element();
        out.print(done % row != 0 ? " " : done % matrix == 0 && done < size ? "\n\n" : "\n");
      }
    }
  }

  /** As for an array, but times are ISO strings. */
  public static void json(Output out, Column column, String place) {
    NdArray array = column.values();
    try (Batches batches = new Batches(array)) {
      ArrayPrinter printer = new ArrayPrinter(out::print, batches, array.datatype(), place, true);
      printer.times = column.timeScale().isPresent();
      printer.nested(array.shape(), 0, printer::element);
    }
  }

  /** The text of each row of a short column. */
  public static List<String> cells(Column column, String place) {
    NdArray array = column.values();
    long[] shape = array.shape();
    List<String> cells = new ArrayList<>();
    StringBuilder cell = new StringBuilder();
    try (Batches batches = new Batches(array)) {
      ArrayPrinter printer =
          new ArrayPrinter(cell::append, batches, array.datatype(), place, false);
      printer.times = column.timeScale().isPresent();
      for (long row = 0; row < shape[0]; row++) {
        printer.nested(shape, 1, printer::element);
        cells.add(cell.toString());
        cell.setLength(0);
      }
    }
    return cells;
  }

  private void nested(long[] shape, int axis, Runnable element) {
    if (axis == shape.length) {
      element.run();
      return;
    }
    out.accept("[");
    for (long i = 0; i < shape[axis]; i++) {
      out.accept(i == 0 ? "" : ", ");
      nested(shape, axis + 1, element);
    }
    out.accept("]");
  }

  private void element() {
    if (next == count) {
      count = batches.next();
      next = 0;
    }
    position = next * datatype.size();
    if (batches.isMissing(next++)) {
      out.accept(json ? "null" : "missing");
    } else {
      value(datatype);
    }
  }

  private void value(Datatype type) {
    if (type.kind() != Datatype.Kind.RECORD) {
      out.accept(spell(type, batches.values(), position));
      position += type.size();
      return;
    }
    out.accept("{");
    String separator = "";
    for (Datatype.Field field : type.fields()) {
      out.accept(
          separator
              + (json ? Spelling.quote(field.name()) : Spelling.escape(field.name(), false, ""))
              + ": ");
      nested(field.shape(), 0, () -> value(field.datatype()));
      separator = ", ";
    }
    out.accept("}");
  }

  private String spell(Datatype type, ByteBuffer bytes, int at) {
    return switch (type.kind()) {
      case INT8 -> Integer.toString(bytes.get(at));
      case INT16 -> Integer.toString(bytes.getShort(at));
      case INT32 -> Integer.toString(bytes.getInt(at));
      case INT64 -> times ? time(bytes.getLong(at)) : Long.toString(bytes.getLong(at));
      case UINT8 -> Integer.toString(bytes.get(at) & 0xff);
      case UINT16 -> Integer.toString(bytes.getChar(at));
      case UINT32 -> Integer.toUnsignedString(bytes.getInt(at));
      case UINT64 -> Long.toUnsignedString(bytes.getLong(at));
      case FLOAT16 -> real(Elements.halfToFloat(bytes.getShort(at)));
      case FLOAT32 -> real(bytes.getFloat(at));
      case FLOAT64 -> real(bytes.getDouble(at));
      case COMPLEX64 -> complex(bytes.getFloat(at), bytes.getFloat(at + Float.BYTES));
      case COMPLEX128 -> complex(bytes.getDouble(at), bytes.getDouble(at + Double.BYTES));
      case BOOL8 -> Boolean.toString(bytes.get(at) != 0);
      case ASCII, UCS4 -> Spelling.quote(string(type, bytes, at));
      case RECORD -> throw new IllegalArgumentException("a record is not a single value");
    };
  }

  private String time(long microseconds) {
    return json ? Spelling.quote(IsoTime.of(microseconds)) : IsoTime.of(microseconds);
  }

  private String real(Number value) {
    return json ? Spelling.json(value) : Spelling.spell(value);
  }

  private String complex(Number real, Number imaginary) {
    return json
        ? Spelling.json(new Complex(real.doubleValue(), imaginary.doubleValue()))
        : Spelling.complex(real, imaginary);
  }

  private String string(Datatype type, ByteBuffer bytes, int at) {
    if (type.kind() == Datatype.Kind.ASCII) {
      return Elements.getString(type, bytes, at);
    }
    StringBuilder text = new StringBuilder();
    int unpadded = 0;
    for (int i = 0; i < type.length(); i++) {
      int point = bytes.getInt(at + 4 * i);
      if (!Character.isValidCodePoint(point)) {
        throw new DamagedFileException(
            place + ": a string holds 0x" + Integer.toHexString(point) + ", which is not Unicode");
      }
      text.appendCodePoint(point);
      if (point != 0) {
        unpadded = text.length();
      }
    }
    return text.substring(0, unpadded);
  }
}
