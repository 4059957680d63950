package io.github.asdf4j;

import io.github.asdf4j.internal.file.OpenFile;
import java.util.List;
import java.util.Map;

/** An open file. It serves any number of threads. Closing it ends the use of its arrays. */
public sealed interface AsdfFile extends AutoCloseable permits OpenFile {
  /** The root of the tree; an empty mapping if the file has no tree. */
  Node tree();

  /**
   * Every array by JSON Pointer, in tree order. An array that aliases share is listed under each
   * path. References are not followed.
   *
   * @throws AsdfException if the description of any array is faulty
   */
  Map<String, NdArray> arrays();

  /** The version of the standard that the header declares, or 1.0.0 if it declares none. */
  String standardVersion();

  /** The history entries, in either of the forms that the standard has had. */
  List<Node> history();

  /**
   * The binary blocks, in file order. Only their headers are read.
   *
   * @throws DamagedFileException if the chain of blocks is broken or cut short
   */
  List<Block> blocks();

  @Override
  void close();
}
