package io.github.asdf4j.cli.upkeep;

import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.salvage.Salvage;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.internal.remote.Urls;
import java.util.List;
import java.util.Map;

/** Writes what is intact in a damaged file, and lists what is not. */
public final class SalvageCommand extends Command {
  private final Argument<String> input =
      syntax.parameter("IN", "The damaged file, which is never changed.");
  private final Argument<String> output = syntax.parameter("OUT", "The ASDF file to write.");
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");
  private final Argument<Boolean> json = syntax.flag("--json", "Print the report as JSON.");

  public SalvageCommand() {
    super("salvage", "Writes what is intact in a damaged file, and lists what is not.");
    syntax.describe("A lost array becomes null, and the lost part of an array is masked.");
    syntax.examples("salvage cut.asdf saved.asdf");
  }

  @Override
  protected void run(Console console) {
    Salvage.Report report =
        Salvage.run(location(input.get()), path(output.get()), readOptions(), force.get());
    if (json.get()) {
      List<Map<String, Object>> findings =
          report.findings().stream()
              .map(
                  found ->
                      Json.object(
                          "place",
                          found.place(),
                          "state",
                          found.state().word(),
                          "detail",
                          found.detail()))
              .toList();
      Json.line(
          console.out(),
          Json.object(
              "file",
              Urls.shown(input.get()),
              "arrays",
              report.arrays(),
              "whole",
              report.intact(),
              "findings",
              findings));
    } else {
      report.findings().forEach(finding -> console.out().line(Text.safe(finding.toString())));
      console.out().line(report.intact() + " of " + report.arrays() + " arrays are whole");
    }
  }
}
