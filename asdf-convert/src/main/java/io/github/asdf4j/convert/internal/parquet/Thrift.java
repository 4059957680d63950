package io.github.asdf4j.convert.internal.parquet;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TEndpointTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Serialises Parquet's structures. The library's own transport would need a logging framework. */
final class Thrift extends TEndpointTransport {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  private Thrift() throws TTransportException {
    super(new TConfiguration());
  }

  static ByteBuffer encode(TBase<?, ?> structure) {
    try (Thrift transport = new Thrift()) {
      structure.write(new TCompactProtocol(transport));
      return ByteBuffer.wrap(transport.bytes.toByteArray());
    } catch (TException e) {
      throw new IllegalStateException("a Parquet structure is incomplete", e);
    }
  }

  @Override
  public void write(byte[] part, int offset, int length) {
    bytes.write(part, offset, length);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws TTransportException {
    throw new TTransportException("this transport only writes");
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
