package io.github.asdf4j.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** The Java blocks of a page as one program, so that each sees the names of those before it. */
final class JavaProgram {
  /** A page need not import these, because jshell does. */
  private static final List<String> JDK_PACKAGES = List.of("io", "net", "nio.file", "util");

  /** ArchitectureTest shows that every other package is exported. */
  private static final Pattern NOT_API =
      Pattern.compile("asdf4j[\\w.]*\\.(internal|cli|design|docs|fuzz|interop)\\b");

  private JavaProgram() {}

  /** Gives what each block printed. */
  static List<String> run(List<Block> blocks, Workspace workspace)
      throws IOException, InterruptedException {
    StringBuilder imports = new StringBuilder();
    JDK_PACKAGES.forEach(name -> imports.append("import java." + name + ".*;\n"));
    StringBuilder body = new StringBuilder();
    for (Block block : blocks) {
      assertFalse(NOT_API.matcher(block.text()).find(), block.place() + " goes beyond the API");
      for (String line : workspace.localised(block.text()).lines().toList()) {
        (line.startsWith("import ") ? imports : body).append(line).append('\n');
      }
      body.append("System.out.print('\\f');\n");
    }
    Path source =
        Files.writeString(
            workspace.folder().resolve("Example.java"),
            imports
                + "class Example { public static void main(String[] args) throws Exception {\n"
                + body
                + "}}");
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "--release",
                "17",
                source.toString());
    String place = "the Java from " + blocks.get(0).place();
    assertEquals(0, status, place + "\n" + messages.toString(Charset.defaultCharset()));
    return List.of(workspace.java("Example").succeeded(place).split("\f", -1));
  }
}
