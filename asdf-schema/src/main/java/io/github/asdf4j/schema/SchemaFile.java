package io.github.asdf4j.schema;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.tree.NodeBuilder;
import io.github.asdf4j.internal.tree.Utf8;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A parsed schema or manifest.
 *
 * @param name what messages call it
 * @param base the URI that its references are resolved against: its id, or else its path
 */
record SchemaFile(String name, String base, Node root) {
  static SchemaFile read(Path path) {
    return parse(path.toString(), path.toAbsolutePath().normalize().toUri().toString(), text(path));
  }

  static String text(Path path) {
    try {
      long limit = ReadOptions.defaults().limit(Limit.TREE_BYTES);
      if (Files.size(path) > limit) {
        throw new LimitExceededException(path + ": too large for a schema");
      }
      byte[] bytes = Files.readAllBytes(path);
      // No UTF-8 starts with FE or FF, and a byte-order mark of UTF-16 does.
      boolean wide = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe;
      String text = new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
      return Utf8.withoutByteOrderMark(text);
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }

  static SchemaFile parse(String name, String location, String text) {
    Node root;
    try {
      root = NodeBuilder.fromDocument(text).node();
    } catch (AsdfException e) {
      throw new DamagedFileException(name + ": " + e.getMessage(), e);
    }
    if (!(root instanceof MappingNode)) {
      throw new DamagedFileException(
          name + ": a schema must be a mapping, not " + Values.describe(root));
    }
    String id = Values.string(Values.child(root, "id"));
    return new SchemaFile(name, id == null ? location : withoutFragment(id), root);
  }

  static String withoutFragment(String uri) {
    int hash = uri.indexOf('#');
    return hash < 0 ? uri : uri.substring(0, hash);
  }

  /** The id of the document that a reference names. */
  String resolve(String reference) {
    String document = withoutFragment(reference);
    try {
      return document.isEmpty() ? base : new URI(base).resolve(new URI(document)).toString();
    } catch (URISyntaxException e) {
      return document;
    }
  }
}
