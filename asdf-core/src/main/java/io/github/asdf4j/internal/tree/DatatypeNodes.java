package io.github.asdf4j.internal.tree;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.internal.array.Encoding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Spells a datatype for the tree. */
public final class DatatypeNodes {
  private DatatypeNodes() {}

  /** The value of the key {@code datatype}, with each field's byte order if the data is binary. */
  public static Object describe(Encoding encoding, boolean binary) {
    Datatype datatype = encoding.datatype();
    String name = datatype.kind().name().toLowerCase(Locale.ROOT);
    if (datatype.kind().isString()) {
      return NodeBuilder.flowList(List.of(name, datatype.length()));
    } else if (datatype.kind() != Datatype.Kind.RECORD) {
      return name;
    }
    List<Object> fields = new ArrayList<>();
    for (int i = 0; i < datatype.fields().size(); i++) {
      Datatype.Field field = datatype.fields().get(i);
      Encoding stored = encoding.fields().get(i);
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("name", field.name());
      entry.put("datatype", describe(stored, binary));
      if (binary) {
        entry.put("byteorder", stored.big() ? "big" : "little");
      }
      if (field.shape().length > 0) {
        entry.put("shape", field.shape());
      }
      fields.add(entry);
    }
    return fields;
  }
}
