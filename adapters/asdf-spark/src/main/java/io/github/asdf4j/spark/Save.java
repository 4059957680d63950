package io.github.asdf4j.spark;

import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.when;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** One {@code save}, which is handed on to Spark's file writer. */
final class Save extends BaseRelation {
  private static final String OVERWRITE_MODE = "partitionOverwriteMode";
  private static final List<String> OPTIONS =
      List.of(AsdfFileFormat.CODEC, "maxRecordsPerFile", OVERWRITE_MODE);

  private final Dataset<Row> data;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<StructField> partitions = new ArrayList<>();
  private final String path;

  Save(Dataset<Row> data, scala.collection.immutable.Map<String, String> given) {
    this.data = data;
    given.foreach(option -> option._2() == null ? "" : options.put(option._1(), option._2()));
    String named = options.remove("path");
    if (named == null) {
      throw new IllegalArgumentException("give save the path of a folder");
    }
    path = named;
    String columns = options.remove("__partition_columns");
    Node.fromYaml(columns == null ? "[]" : columns)
        .asList()
        .forEach(name -> partitions.add(field(name.asString())));
    for (String key : options.keySet()) {
      // Hadoop's settings have dots.
      if (!key.contains(".") && OPTIONS.stream().noneMatch(key::equalsIgnoreCase)) {
        throw new IllegalArgumentException(
            "there is no option '%s' for writing ASDF; the options are %s"
                .formatted(key, String.join(", ", OPTIONS)));
      }
    }
    options.putIfAbsent(AsdfFileFormat.CODEC, "none");
    options.put(
        AsdfFileFormat.PARTITIONS,
        partitions.isEmpty() ? "" : new StructType(partitions.toArray(StructField[]::new)).json());
  }

  private StructField field(String name) {
    boolean exact = data.sparkSession().sessionState().conf().caseSensitiveAnalysis();
    for (StructField field : data.schema().fields()) {
      if (exact ? field.name().equals(name) : field.name().equalsIgnoreCase(name)) {
        return field;
      }
    }
    throw new IllegalArgumentException("there is no column '" + name + "' to partition by");
  }

  void run(SaveMode mode) {
    Configuration hadoop = data.sparkSession().sessionState().newHadoopConf();
    options.forEach(hadoop::set);
    try {
      FileSystem files = new Path(path).getFileSystem(hadoop);
      Path target = files.makeQualified(new Path(path));
      if (mode == SaveMode.Append && files.exists(target)) {
        refuseOtherColumns(hadoop);
      }
      if (mode == SaveMode.Overwrite && !replacesOnlyItsPartitions() && files.exists(target)) {
        replace(files, target);
      } else {
        writer().mode(mode).save(path);
      }
    } catch (IOException e) {
      throw new AsdfIoException(path, e);
    }
  }

  /** Files that disagree could not be read as one table. */
  private void refuseOtherColumns(Configuration hadoop) throws IOException {
    Map<String, String> reading = new TreeMap<>(options);
    reading.keySet().removeIf(key -> !key.contains("."));
    reading.put("path", path);
    if (new Listing(new CaseInsensitiveStringMap(reading), hadoop, "UTC").files().isEmpty()) {
      return;
    }
    Map<String, String> theirs =
        types(data.sparkSession().read().format("asdf").options(reading).load().schema());
    Map<String, String> ours = types(data.schema());
    List<String> differences =
        Stream.concat(theirs.keySet().stream(), ours.keySet().stream())
            .distinct()
            .filter(name -> !Objects.equals(theirs.get(name), ours.get(name)))
            .map(
                name ->
                    "the column '%s' is %s in the files and %s in the DataFrame"
                        .formatted(
                            name,
                            theirs.getOrDefault(name, "absent"),
                            ours.getOrDefault(name, "absent")))
            .toList();
    if (!differences.isEmpty()) {
      throw new MismatchException(
          "cannot append to " + path + ": " + String.join("; ", differences));
    }
  }

  private static Map<String, String> types(StructType schema) {
    Map<String, String> types = new TreeMap<>();
    for (StructField field : schema.fields()) {
      String unit = Element.fact(field, "unit");
      types.put(
          field.name(), field.dataType().catalogString() + (unit.isEmpty() ? "" : " in " + unit));
    }
    return types;
  }

  /** Spark itself then keeps the old files until the job has succeeded. */
  private boolean replacesOnlyItsPartitions() {
    String session = data.sparkSession().conf().get("spark.sql.sources." + OVERWRITE_MODE);
    return !partitions.isEmpty()
        && options.getOrDefault(OVERWRITE_MODE, session).equalsIgnoreCase("dynamic");
  }

  /** Spark would delete the old files first, though the job may fail or need to read them. */
  private void replace(FileSystem files, Path target) throws IOException {
    if (target.isRoot()) {
      throw new IOException("the root of a file system cannot be replaced; name a folder");
    }
    String hidden = ".asdf4j-" + UUID.randomUUID();
    Path fresh = new Path(target.getParent(), hidden + ".new");
    Path old = new Path(target.getParent(), hidden + ".old");
    try {
      writer().save(fresh.toString());
      rename(files, target, old);
      try {
        rename(files, fresh, target);
      } catch (IOException e) {
        rename(files, old, target);
        throw e;
      }
    } finally {
      files.delete(fresh, true);
    }
    files.delete(old, true);
    data.sparkSession().catalog().refreshByPath(target.toString());
  }

  private static void rename(FileSystem files, Path from, Path to) throws IOException {
    // Hadoop would move it into a folder that is there.
    if (files.exists(to) || !files.rename(from, to)) {
      throw new IOException("could not rename " + from + " to " + to);
    }
  }

  private DataFrameWriter<Row> writer() {
    Dataset<Row> checked = data;
    for (StructField field : partitions) {
      if (!(field.dataType() instanceof StringType || field.dataType() instanceof TimestampType)) {
        continue;
      }
      Column value = data.col("`" + field.name().replace("`", "``") + "`");
      Column text = value.cast("string");
      // Spark takes the first two for null, and a local time may happen twice.
      Column changes =
          text.isin("", ExternalCatalogUtils.DEFAULT_PARTITION_NAME())
              .or(text.cast(field.dataType()).notEqual(value));
      Column refusal =
          concat(
              lit("the column '" + field.name() + "' has '"),
              text,
              lit("', which a folder's name would not give back"));
      checked =
          checked.withColumn(field.name(), when(changes, raise_error(refusal)).otherwise(value));
    }
    return checked
        .write()
        .format(AsdfFileFormat.class.getName())
        .options(options)
        .partitionBy(partitions.stream().map(StructField::name).toArray(String[]::new));
  }

  @Override
  public SQLContext sqlContext() {
    return data.sparkSession().sqlContext();
  }

  @Override
  public StructType schema() {
    return data.schema();
  }
}
