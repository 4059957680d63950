package io.github.asdf4j.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Writes the man pages and completions for the build, where man and the shells look for them. */
final class ShareFolder {
  private ShareFolder() {}

  /** Takes the folder, the version and the time of the release. */
  public static void main(String[] arguments) throws IOException {
    Path share = Path.of(arguments[0]);
    String version = arguments[1];
    String date = LocalDate.ofInstant(Instant.parse(arguments[2]), ZoneOffset.UTC).toString();
    List<Definition> commands = Definition.commands();

    write(share, "man/man1/asdf-cli.1", ManPage.ofProgram(commands, version, date));
    for (Definition command : commands) {
      String page = ManPage.ofCommand(command, version, date);
      write(share, "man/man1/" + ManPage.title(command) + ".1", page);
    }
    write(share, "bash-completion/completions/asdf-cli", Completions.bash(commands));
    write(share, "zsh/site-functions/_asdf-cli", Completions.zsh(commands));
    write(share, "fish/vendor_completions.d/asdf-cli.fish", Completions.fish(commands));
  }

  private static void write(Path share, String name, String text) throws IOException {
    Path file = share.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
