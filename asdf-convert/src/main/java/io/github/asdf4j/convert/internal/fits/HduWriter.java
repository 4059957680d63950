package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.astro.internal.fits.OnesSum;
import io.github.asdf4j.convert.internal.table.Rows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;

/** Writes one HDU: a header with its checksums, the data, and their padding. */
final class HduWriter implements WritableByteChannel {
  /** Writes the data of an HDU. */
  interface Data {
    void writeTo(WritableByteChannel out) throws IOException;
  }

  private final FileChannel file;
  private final OnesSum sum = new OnesSum();

  private HduWriter(FileChannel file) {
    this.file = file;
  }

  static void write(FileChannel file, FitsHeader header, Data data) throws IOException {
    long start = file.position();
    Rows.writeFully(file, header.bytes(0));
    HduWriter writer = new HduWriter(file);
    data.writeTo(writer);
    Rows.writeFully(file, FitsHeader.padding(file.position()));
    long end = file.position();
    Rows.writeFully(file.position(start), header.bytes(writer.sum.value()));
    file.position(end);
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int count = bytes.remaining();
    sum.update(bytes);
    Rows.writeFully(file, bytes);
    return count;
  }

  @Override
  public boolean isOpen() {
    return file.isOpen();
  }

  @Override
  public void close() {}
}
