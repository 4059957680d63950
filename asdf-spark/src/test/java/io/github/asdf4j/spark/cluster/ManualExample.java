package io.github.asdf4j.spark.cluster;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Compiles and runs the Java example of the manual, as it is printed there. */
final class ManualExample {
  private ManualExample() {}

  /** Gives the example's mass function. Its Parquet folder is {@code halos.parquet} in scratch. */
  static Dataset<?> run(SparkSession spark, Path redshift, Path scratch)
      throws IOException, ReflectiveOperationException {
    String manual = Files.readString(Cluster.ROOT.resolve("docs/spark.md"));
    int start = manual.indexOf("```java\n") + "```java\n".length();
    String example =
        manual
            .substring(start, manual.indexOf("```", start))
            .replace("SIM/halos/z0.500", redshift.toString())
            .replace("halos.parquet", scratch.resolve("halos.parquet").toString());
    String source =
        example.lines().filter(line -> line.startsWith("import ")).collect(joining("\n"))
            + "public class Example {"
            + "public static Object run(org.apache.spark.sql.SparkSession spark) {"
            + example.lines().filter(line -> !line.startsWith("import ")).collect(joining("\n"))
            + "\nreturn massFunction; }}";
    Path file = Files.writeString(scratch.resolve("Example.java"), source);
    assertEquals(
        0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "" + file));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
      return (Dataset<?>)
          loader.loadClass("Example").getMethod("run", SparkSession.class).invoke(null, spark);
    }
  }
}
