package io.github.asdf4j.convert.internal.text;

import io.github.asdf4j.internal.text.Spelling;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes JSON on one line. */
public final class Json {
  private Json() {}

  /** An object from keys and values in turn. A null value leaves its key out. */
  public static Map<String, Object> object(@Nullable Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object value = keysAndValues[i + 1];
      if (value != null) {
        object.put(String.valueOf(keysAndValues[i]), value);
      }
    }
    return object;
  }

  /** Writes a value and ends the line. */
  public static void line(Output out, Object value) {
    write(out, value);
    out.line("");
  }

  /** Writes maps, lists, shapes and single values. An empty {@link Optional} is null. */
  public static void write(Output out, @Nullable Object value) {
    String separator = "";
    if (value instanceof Map<?, ?> map) {
      out.print("{");
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.print(separator + Spelling.quote(String.valueOf(entry.getKey())) + ": ");
        write(out, entry.getValue());
        separator = ", ";
      }
      out.print("}");
    } else if (value instanceof List<?> list) {
      out.print("[");
      for (Object item : list) {
        out.print(separator);
        write(out, item);
        separator = ", ";
      }
      out.print("]");
    } else if (value instanceof Optional<?> optional) {
      write(out, optional.orElse(null));
    } else {
      out.print(value instanceof long[] shape ? Arrays.toString(shape) : Spelling.json(value));
    }
  }
}
