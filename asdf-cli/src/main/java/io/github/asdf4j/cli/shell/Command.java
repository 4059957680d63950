package io.github.asdf4j.cli.shell;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.cli.Main;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.format.StreamedFile;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.remote.Urls;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One command. A subclass declares its arguments as fields, and has a line in {@link Commands}. */
public abstract class Command {
  public static final String ANY_INPUT =
      "An ASDF file, or a file of any format that convert reads.";

  /** The name of standard input, or of standard output. */
  public static final String STANDARD = "-";

  public final Syntax syntax;
  private final CommonOptions common;
  private final Map<String, Location> matched = new HashMap<>();
  private @Nullable Location standardInput;

  protected Command(String name, String summary) {
    syntax = new Syntax(name, summary);
    common = new CommonOptions(syntax);
  }

  /** Does the work. A fault that is thrown, or given to the console, makes the exit status 1. */
  protected abstract void run(Console console);

  public final void execute(List<String> arguments, Console console) {
    syntax.parse(arguments);
    if (common.wantsHelp()) {
      console.out().print(syntax.help());
    } else if (common.wantsVersion()) {
      console.out().line(Main.PROGRAM + " " + version());
    } else {
      run(console);
    }
  }

  public final ReadOptions readOptions() {
    return common.readOptions();
  }

  /** Whether blocks are to be checked although none of their values is needed. */
  public final boolean verifiesUnread() {
    return common.verifiesUnread();
  }

  /** Opens a file of any format, and says what of it is left out. */
  public final Import read(String file, Console console) {
    Import input = Import.open(location(file), readOptions());
    console.noteImport(input);
    return input;
  }

  /** Opens a file that must be ASDF. */
  public final AsdfFile open(String file) {
    return Asdf.open(location(file), readOptions());
  }

  /** An input as typed: a path, a URL, or standard input. One that ends in .gz is unpacked. */
  public final Location location(String file) {
    if (file.equals(STANDARD)) {
      if (standardInput == null) {
        standardInput = StreamedFile.of("standard input", System.in);
      }
      return standardInput;
    }
    return StreamedFile.unpacked(place(file));
  }

  /** A path or a URL as typed, as it is stored. */
  public final Location place(String file) {
    Location place = matched.get(file);
    if (place == null) {
      place =
          Places.parse(file, common.isAnonymous() ? null : System.getenv(Places.TOKEN_VARIABLE));
    }
    return common.isAnonymous() ? place.anonymous() : place;
  }

  /** Inputs as typed, with the matches of each remote glob, which no shell can expand. */
  public final List<String> expand(List<String> files) {
    List<String> names = new ArrayList<>();
    for (String file : files) {
      if (file.contains("://") && !Urls.isUrl(file) && !file.startsWith("file:")) {
        for (Location match : place(file).glob()) {
          matched.put(match.name(), match);
          names.add(match.name());
        }
      } else {
        names.add(file);
      }
    }
    return names;
  }

  /** An output, or a folder of this machine, as typed. */
  public static Path path(String file) {
    if (file.equals(STANDARD)) {
      throw new IllegalArgumentException(
          "- cannot stand for standard input or standard output here; name a file");
    }
    Location place = Places.parse(file, null);
    return place
        .path()
        .orElseThrow(
            () ->
                new UnsupportedFeatureException(
                    place
                        + ": a URL can only be read; it cannot be written, or used as a folder here"));
  }

  public static Located rootOf(Import input) {
    return new Located(input.name(), "", input.tree());
  }

  /** The nodes at some pointers, or the root if there are none. */
  public static List<Located> locate(Located root, List<String> pointers) {
    List<Located> nodes = new ArrayList<>();
    for (String pointer : pointers.isEmpty() ? List.of("") : pointers) {
      nodes.add(locate(root, pointer));
    }
    return nodes;
  }

  public static Located locate(String name, AsdfFile file, @Nullable String pointer) {
    return locate(new Located(Urls.shown(name), "", file.tree()), pointer);
  }

  public static Located locate(Located root, @Nullable String given) {
    String typed = Objects.requireNonNullElse(given, "");
    try {
      return root.at(pointer(typed));
    } catch (MismatchException e) {
      throw Hints.forPointer(root, typed)
          .map(hint -> root.mismatch("there is no node '" + typed + "'; " + hint))
          .orElse(e);
    }
  }

  /** A pointer as typed, which may lack its first slash. */
  public static String pointer(String given) {
    return given.isEmpty() || given.startsWith("/") ? given : "/" + given;
  }

  private static String version() {
    try (InputStream stream =
        Command.class.getResourceAsStream("/io/github/asdf4j/cli/build.properties")) {
      Properties build = new Properties();
      build.load(stream);
      return build.getProperty("version");
    } catch (IOException e) {
      throw new IllegalStateException("the jar is damaged", e);
    }
  }
}
