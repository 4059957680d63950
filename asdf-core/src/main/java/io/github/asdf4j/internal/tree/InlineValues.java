package io.github.asdf4j.internal.tree;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Elements;
import io.github.asdf4j.internal.array.StridedArray;
import java.nio.ByteBuffer;
import java.util.Iterator;

/** Writes the values of an array as nested flow lists. */
final class InlineValues {
  private final YamlText out;
  private final int indent;
  private ByteBuffer batch = ByteBuffer.allocate(0);

  private InlineValues(YamlText out, int indent) {
    this.out = out;
    this.indent = indent;
  }

  static void write(NdArray array, YamlText out, int indent) {
    InlineValues writer = new InlineValues(out, indent);
    try (ArrayCursor cursor = array.cursor()) {
      writer.nest(
          array.shape(),
          0,
          () -> {
            if (!writer.batch.hasRemaining()) {
              writer.batch = cursor.readBatch();
            }
            writer.element(array.datatype());
          });
    } catch (UnsupportedFeatureException e) {
      throw ((StridedArray) array).origin().named(e);
    }
  }

  private void nest(long[] shape, int axis, Runnable item) {
    if (axis == shape.length) {
      item.run();
      return;
    }
    out.append("[");
    for (long i = 0; i < shape[axis]; i++) {
      if (i > 0) {
        out.append(",").space(indent);
      }
      nest(shape, axis + 1, item);
    }
    out.append("]");
  }

  private void element(Datatype datatype) {
    if (datatype.kind() != Kind.RECORD) {
      out.append(text(datatype, batch.position()));
      batch.position(batch.position() + datatype.size());
      return;
    }
    Iterator<Datatype.Field> fields = datatype.fields().iterator();
    nest(
        new long[] {datatype.fields().size()},
        0,
        () -> {
          Datatype.Field field = fields.next();
          nest(field.shape(), 0, () -> element(field.datatype()));
        });
  }

  private String text(Datatype datatype, int at) {
    Kind kind = datatype.kind();
    if (kind.isString()) {
      String text = Elements.getString(datatype, batch, at);
      if (kind == Kind.ASCII && text.chars().anyMatch(c -> c > 0x7F)) {
        throw cannotBeInline("an ascii array with bytes that are not ASCII");
      }
      return ScalarText.quoted(text, false);
    } else if (kind.isFloat()) {
      return ScalarText.real(Elements.getReal(kind, batch, at));
    } else if (kind.isComplex()) {
      Kind part = Elements.partOf(kind);
      return ScalarText.tag(Tags.COMPLEX)
          + " "
          + ScalarText.complex(
              Elements.getReal(part, batch, at),
              Elements.getReal(part, batch, at + datatype.size() / 2));
    }
    long value = Elements.getInteger(kind, batch, at);
    if (kind == Kind.UINT64 && value < 0) {
      throw cannotBeInline(
          "an array with " + Long.toUnsignedString(value) + ", which is past int64,");
    }
    return kind == Kind.BOOL8 ? Boolean.toString(value != 0) : Long.toString(value);
  }

  private static UnsupportedFeatureException cannotBeInline(String array) {
    return new UnsupportedFeatureException(array + " cannot be inline; keep it in a block");
  }
}
