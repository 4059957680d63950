package io.github.asdf4j.internal.layout;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.check.ListedCrc;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.ByteSource;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What the blocks of one open file share.
 *
 * @param hashesDecoded whether the MD5s seem to be of the decoded bytes, and not the stored ones
 * @param waiting the bytes that unfinished checks hold in memory
 */
record BlockContext(
    ByteSource file,
    ReadOptions options,
    AtomicBoolean hashesDecoded,
    AtomicLong waiting,
    Spool spill,
    ListedCrc listedCrc) {
  static BlockContext of(ByteSource file, TreeNode tree, ReadOptions options, ListedCrc listedCrc) {
    // Python asdf hashed the decoded bytes up to 5.2. Other writers hash the stored ones.
    boolean decoded =
        library(tree, "name").equals("asdf")
            && library(tree, "version").matches("([0-4]|5\\.[0-2])(\\D.*)?");
    return new BlockContext(
        file,
        options,
        new AtomicBoolean(decoded),
        new AtomicLong(),
        new Spool(file.name()),
        listedCrc);
  }

  private static String library(TreeNode tree, String key) {
    return tree.child("asdf_library") instanceof Mapping library
            && library.child(key) instanceof Scalar value
        ? value.text()
        : "";
  }
}
