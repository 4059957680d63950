package io.github.asdf4j.compression.internal.ncdx;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * JSON as maps, lists and scalars. Jackson's object mapper takes long to start, so only its
 * streaming layer is used for those.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private Json() {}

  /** Reads one value, or throws an {@link IllegalArgumentException}. */
  static @Nullable Object read(String text) {
    return read(text, FACTORY);
  }

  /** As {@link #read}, but takes the bare NaN and Infinity that Python's json module writes. */
  public static @Nullable Object readPythons(String text) {
    return read(text, FACTORY.rebuild().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build());
  }

  private static @Nullable Object read(String text, JsonFactory factory) {
    try (JsonParser parser = factory.createParser(text)) {
      parser.nextToken();
      Object value = read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the value");
      }
      return value;
    } catch (JsonProcessingException e) {
      String reason =
          e.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting).*", "");
      throw new IllegalArgumentException("it is not valid JSON: " + reason, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        entries.put(key, read(parser));
      }
      return entries;
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser));
      }
      return items;
    } else if (!parser.hasCurrentToken()) {
      throw new JsonParseException(parser, "it is empty");
    }
    return switch (parser.currentToken()) {
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getNumberValue();
    };
  }

  /** Writes one value as UTF-8. */
  public static byte[] write(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator generator = FACTORY.createGenerator(bytes)) {
      write(value, generator);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(@Nullable Object value, JsonGenerator generator) throws IOException {
    if (value instanceof Map<?, ?> entries) {
      generator.writeStartObject();
      // A plug-in may give a map whose order changes from run to run.
      for (Map.Entry<?, ?> entry :
          (entries instanceof LinkedHashMap ? entries : new TreeMap<Object, Object>(entries))
              .entrySet()) {
        generator.writeFieldName(String.valueOf(entry.getKey()));
        write(entry.getValue(), generator);
      }
      generator.writeEndObject();
    } else if (value instanceof List<?> items) {
      generator.writeStartArray();
      for (Object item : items) {
        write(item, generator);
      }
      generator.writeEndArray();
    } else if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean) {
      generator.writeObject(value);
    } else {
      // Whatever else a plug-in puts in its configuration, such as an array or an enum.
      new ObjectMapper().writeValue(generator, value);
    }
  }
}
