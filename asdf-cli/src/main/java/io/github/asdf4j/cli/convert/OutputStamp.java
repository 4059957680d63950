package io.github.asdf4j.cli.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.internal.io.FileTree;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proof that an output was made from an input with certain options, and that neither has changed
 * since. It is a digest, so it names no folder. It is kept in an extended attribute, which suits
 * every format, or where there are none in a hidden file beside the output.
 */
public final class OutputStamp {
  private static final String ATTRIBUTE = "user:asdf4j.receipt";

  private final String recipe;
  private final Path output;

  /** Notes the inputs as they are before the conversion. */
  public OutputStamp(
      List<String> inputs, Function<String, Location> places, List<String> options, Path output) {
    this(
        inputs.stream().map(input -> state(input, places)).collect(Collectors.joining("\n")),
        options,
        output);
  }

  OutputStamp(Path input, List<String> options, Path output) {
    this(state(input, true), options, output);
  }

  private OutputStamp(String inputState, List<String> options, Path output) {
    this.recipe = digest(inputState + String.join("\n", options));
    this.output = output;
  }

  boolean hasRecipeOf(OutputStamp other) {
    return recipe.equals(other.recipe);
  }

  public boolean isOnOutput() {
    return fields(output).filter(fields -> fields.get(0).equals(recipe)).isPresent();
  }

  /** The CRC that a mirror's file had when it was written, unless it has been touched since. */
  static Optional<Long> crcOf(Path output) {
    return fields(output)
        .filter(fields -> fields.size() == 3 && fields.get(2).matches("\\d{1,10}"))
        .map(fields -> Long.valueOf(fields.get(2)));
  }

  /** The recipe, the output's state and perhaps its CRC, if the output is still in that state. */
  private static Optional<List<String>> fields(Path output) {
    try {
      return Optional.of(List.of(new String(stored(output), ISO_8859_1).split(" ")))
          .filter(fields -> fields.size() > 1 && fields.get(1).equals(state(output, false)));
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  private static byte[] stored(Path output) throws IOException {
    try {
      if (!Files.isRegularFile(output) && !Files.isDirectory(output)) {
        // To ask a pipe for an attribute is to wait for its writer.
        return new byte[0];
      }
      return (byte[]) Files.getAttribute(output, ATTRIBUTE);
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException none) {
      return Files.readAllBytes(output.resolveSibling(hiddenName(output)));
    }
  }

  static String hiddenName(Path output) {
    return FileTree.OWN + digest(String.valueOf(output.getFileName()));
  }

  /** Marks the finished output. Only a batch, which is likely to be resumed, is worth a file. */
  public void attach(boolean isBatch) {
    attach(output, "", isBatch);
  }

  /** Marks a file that a rename will make the output, so that no kill parts the two. */
  void attachAhead(Path staged, long crc) {
    attach(staged, " " + crc, true);
  }

  private void attach(Path file, String more, boolean isBatch) {
    byte[] text = (recipe + " " + state(file, false) + more).getBytes(ISO_8859_1);
    try {
      Files.setAttribute(file, ATTRIBUTE, ByteBuffer.wrap(text));
    } catch (IOException | UnsupportedOperationException noAttributes) {
      Path hiddenFile = output.resolveSibling(hiddenName(output));
      try {
        if (isBatch) {
          Files.write(hiddenFile, text);
        }
      } catch (IOException e) {
        throw new AsdfIoException(hiddenFile.toString(), e);
      }
    }
  }

  private static String state(String input, Function<String, Location> places) {
    if (input.equals(Command.STANDARD)) {
      return unknownState();
    }
    return TableSource.files(List.of(places.apply(input))).stream()
        .map(
            file ->
                file.path()
                    .map(path -> state(path, true))
                    .orElseGet(() -> input + "\0" + file + version(file)))
        .collect(Collectors.joining("\n"));
  }

  private static String version(Location remote) {
    // A store is no file, so asking for it would hide why it cannot be read.
    return TableSource.isStore(remote)
        ? unknownState()
        : remote.version().orElseGet(OutputStamp::unknownState);
  }

  /** A pipe, or a server that tells no version, is never known to give what it gave before. */
  private static String unknownState() {
    return UUID.randomUUID().toString();
  }

  /** The size and time of a file, or of each file in a store. */
  private static String state(Path path, boolean isInput) {
    try {
      Path real = path.toRealPath();
      String state = isInput ? real.toString() : "";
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
                        + now.lastModifiedTime().toMillis()
                        + (isInput ? timeOfChange(file) : ""));
          }
        }
      }
      return state;
    } catch (IOException | UncheckedIOException unreadable) {
      // It equals no other state. The conversion reports the cause.
      return UUID.randomUUID().toString();
    }
  }

  /** Unlike the time of modification, this one cannot be put back, as {@code cp -p} does. */
  private static String timeOfChange(Path file) throws IOException {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix")
        ? " " + Files.getAttribute(file, "unix:ctime")
        : "";
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
