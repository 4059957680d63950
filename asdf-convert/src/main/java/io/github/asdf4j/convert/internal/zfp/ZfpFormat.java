package io.github.asdf4j.convert.internal.zfp;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.numcodecs.ZfpSettings;
import io.github.asdf4j.compression.internal.numcodecs.Zfpy;
import io.github.asdf4j.compression.zfp.Zfp;
import io.github.asdf4j.compression.zfp.ZfpMode;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;

/** One array as a zfp stream with a header, in C order. It is coded in memory. */
public final class ZfpFormat implements InputFormat, OutputFormat {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

  @Override
  public List<String> extensions() {
    return List.of(".zfp");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    try (ByteSource source = location.open()) {
      try {
        ByteBuffer stream = source.read(0, checked((double) source.size()));
        Zfp zfp = Zfp.readHeader(stream, Zfp.Order.C).withThreads(options.threads());
        return Input.of(
            location,
            NdArray.of(Datatype.of(zfp.type()), zfp.decode(stream), zfp.shape()),
            () -> {});
      } catch (AsdfException e) {
        throw Faults.at(e, source.name());
      }
    }
  }

  @Override
  public Set<String> options() {
    return Set.of("--codec");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Located at = conversion.oneArray();
    CodecChoice choice = conversion.encoding().codecFor(at.pointer(), "zfp:reversible");
    if (!choice.name().equals(ZfpSettings.NAME)) {
      throw new IllegalArgumentException("a .zfp file takes only --codec zfp:MODE");
    }
    ZfpMode mode = ZfpSettings.parse(choice).mode();
    ByteBuffer stream = encode(at, mode, conversion);
    AtomicOutput.write(
        conversion.target(), conversion.replace(), out -> LocalFiles.writeFully(out, stream));
    return List.of(at.pointer());
  }

  private static ByteBuffer encode(Located at, ZfpMode mode, Conversion conversion) {
    NdArray array = conversion.view().withoutMask(at, conversion.losses());
    try {
      Zfp zfp = Zfp.of(array.datatype().kind(), mode, Zfp.Order.C, array.shape());
      ByteBuffer values =
          ByteBuffer.allocate(checked((double) array.size() * array.datatype().size()));
      array.read(0, values.order(ByteOrder.LITTLE_ENDIAN));
      int threads = conversion.options().threads();
      ByteBuffer stream = ByteBuffer.wrap(zfp.withThreads(threads).encode(values.clear()));
      if (mode.tolerance().isEmpty()) {
        return stream;
      }
      ByteBuffer decoded = ByteBuffer.allocate(values.capacity()).order(ByteOrder.LITTLE_ENDIAN);
      zfp.withThreads(threads).decode(stream.duplicate(), decoded);
      if (Zfpy.isWithin(
          mode.tolerance().getAsDouble(), zfp.type(), values.clear(), decoded.clear())) {
        return stream;
      }
      conversion
          .losses()
          .remark("zfp misses this accuracy on these values, so they are stored exactly");
      Zfp exact = Zfp.of(zfp.type(), ZfpMode.reversible(), Zfp.Order.C, array.shape());
      return ByteBuffer.wrap(exact.withThreads(threads).encode(values));
    } catch (IllegalArgumentException e) {
      throw at.mismatch(String.valueOf(e.getMessage()));
    }
  }

  private static int checked(double bytes) {
    if (bytes > MAX_BYTES) {
      throw new LimitExceededException(
          "a .zfp file and its array must each be under 2 GiB; zfp in an ASDF file has no limit");
    }
    return (int) bytes;
  }
}
