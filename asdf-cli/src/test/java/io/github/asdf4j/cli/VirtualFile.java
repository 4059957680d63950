package io.github.asdf4j.cli;

import io.github.asdf4j.internal.layout.BlockHeader;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** A large file that takes no room. Each array is filled with its own number, modulo 100. */
final class VirtualFile implements ByteSource {
  private final byte[] tree;
  private final byte[] header;
  private final byte[] index;
  private final long stride;
  private final long indexOffset;

  VirtualFile(int blocks, int blockBytes, int indexError) {
    StringBuilder text =
        new StringBuilder(
            "#ASDF 1.0.0\n%YAML 1.1\n%TAG ! tag:stsci.edu:asdf/\n--- !core/asdf-1.1.0\n");
    for (int i = 0; i < blocks; i++) {
      text.append("a" + i + ": !core/ndarray-1.0.0 {source: " + i);
      text.append(", datatype: int8, byteorder: big, shape: [" + blockBytes + "]}\n");
    }
    tree = (text + "...\n").getBytes(StandardCharsets.UTF_8);
    header = BlockHeader.encode(false, "", blockBytes, blockBytes, "").array();
    stride = (long) header.length + blockBytes;
    indexOffset = tree.length + blocks * stride;
    text = new StringBuilder("#ASDF BLOCK INDEX\n%YAML 1.1\n---\n");
    for (int i = 0; i < blocks; i++) {
      text.append("- " + (tree.length + (i + indexError) * stride) + "\n");
    }
    index = (text + "...\n").getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public String name() {
    return "virtual";
  }

  @Override
  public long size() {
    return indexOffset + index.length;
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    for (long at = offset; into.hasRemaining(); at++) {
      long within = (at - tree.length) % stride;
      if (at < tree.length) {
        into.put(tree[(int) at]);
      } else if (at >= indexOffset) {
        into.put(index[(int) (at - indexOffset)]);
      } else if (within < header.length) {
        into.put(header[(int) within]);
      } else {
        into.put((byte) ((at - tree.length) / stride % 100));
      }
    }
  }
}
