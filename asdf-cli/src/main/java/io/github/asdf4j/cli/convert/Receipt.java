package io.github.asdf4j.cli.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proof that an output was made from an input with certain options, and that neither has changed
 * since. It is a digest, so it names no folder. It is kept in an extended attribute, which suits
 * every format, or where there are none in a hidden file beside the output.
 */
public final class Receipt {
  private static final String ATTRIBUTE = "user:asdf4j.receipt";

  private final String recipe;
  private final Path output;
  private final Path hiddenFile;

  /** Notes the inputs as they are before the conversion. */
  public Receipt(List<String> inputs, List<String> options, Path output) {
    this.recipe =
        inputs.stream().map(Receipt::state).collect(Collectors.joining("\n"))
            + String.join("\n", options);
    this.output = output;
    this.hiddenFile =
        output.resolveSibling(".asdf4j-" + digest(String.valueOf(output.getFileName())));
  }

  public boolean isOnOutput() {
    try {
      return Arrays.equals(text(), stored());
    } catch (IOException none) {
      return false;
    }
  }

  private byte[] stored() throws IOException {
    try {
      return (byte[]) Files.getAttribute(output, ATTRIBUTE);
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException none) {
      return Files.readAllBytes(hiddenFile);
    }
  }

  /** Marks the finished output. Only a batch, which is likely to be resumed, is worth a file. */
  public void attach(boolean isBatch) {
    byte[] text = text();
    try {
      Files.setAttribute(output, ATTRIBUTE, ByteBuffer.wrap(text));
    } catch (IOException | UnsupportedOperationException noAttributes) {
      try {
        if (isBatch) {
          Files.write(hiddenFile, text);
        }
      } catch (IOException e) {
        throw new AsdfIoException(hiddenFile.toString(), e);
      }
    }
  }

  private byte[] text() {
    return digest(recipe + state(output, false)).getBytes(ISO_8859_1);
  }

  private static String state(String input) {
    if (input.equals(Command.STANDARD)) {
      // What comes through a pipe is never known to be what came before.
      return UUID.randomUUID().toString();
    }
    return TableSource.files(List.of(Location.parse(input))).stream()
        .map(file -> file.path().map(path -> state(path, true)).orElse(input + "\0" + file))
        .collect(Collectors.joining("\n"));
  }

  /** The size and time of a file, or of each file in a store. */
  private static String state(Path path, boolean withFolder) {
    try {
      Path real = path.toRealPath();
      String state = withFolder ? real.toString() : "";
      try (Stream<Path> files = Files.walk(real)) {
        for (Path file : files.sorted().toList()) {
          BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
          if (!now.isDirectory()) {
            state =
                digest(
                    state
                        + "\n"
                        + real.relativize(file)
                        + "\n"
                        + now.size()
                        + " "
                        + now.lastModifiedTime().toMillis());
          }
        }
      }
      return state;
    } catch (IOException | UncheckedIOException unreadable) {
      // It equals no other state. The conversion reports the cause.
      return UUID.randomUUID().toString();
    }
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
