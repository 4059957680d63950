package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.astro.internal.fits.OnesSum;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;

/** Writes one HDU: a header with its checksums, the data, and their padding. */
final class HduWriter implements WritableByteChannel {
  /** Writes the data of an HDU. */
  interface Data {
    void writeTo(WritableByteChannel out) throws IOException;
  }

  private final WritableByteChannel file;
  private final OnesSum sum = new OnesSum();
  private long size;

  private HduWriter(WritableByteChannel file) {
    this.file = file;
  }

  /**
   * The header holds the sum of the data, so a stream, which cannot go back, has them made twice.
   */
  static void write(WritableByteChannel out, FitsHeader header, Data data) throws IOException {
    if (out instanceof FileChannel file) {
      long start = file.position();
      LocalFiles.writeFully(file, header.unsummed());
      long sum = writeData(file, data);
      long end = file.position();
      LocalFiles.writeFully(file.position(start), header.bytes(sum));
      file.position(end);
    } else {
      long sum = writeData(Channels.newChannel(OutputStream.nullOutputStream()), data);
      LocalFiles.writeFully(out, header.bytes(sum));
      writeData(out, data);
    }
  }

  private static long writeData(WritableByteChannel out, Data data) throws IOException {
    HduWriter writer = new HduWriter(out);
    data.writeTo(writer);
    LocalFiles.writeFully(out, FitsHeader.padding(writer.size));
    return writer.sum.value();
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int count = bytes.remaining();
    size += count;
    sum.update(bytes);
    LocalFiles.writeFully(file, bytes);
    return count;
  }

  @Override
  public boolean isOpen() {
    return file.isOpen();
  }

  @Override
  public void close() {}
}
