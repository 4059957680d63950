package io.github.asdf4j.convert;

import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** An independent reader of Parquet and CSV. */
final class DuckDb {
  private DuckDb() {}

  /** All that a query gives, row by row, with lists spread out. Its one parameter is the file. */
  static List<Object> query(String sql, Path file) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    offline.setProperty("error_on_division_by_zero", "false");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, file.toString());
      List<Object> values = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
          for (int column = 1; column <= columns; column++) {
            add(rows.getObject(column), values);
          }
        }
      }
      return values;
    }
  }

  private static void add(Object value, List<Object> values) throws SQLException {
    if (value instanceof Array list) {
      for (Object item : (Object[]) list.getArray()) {
        add(item, values);
      }
    } else if (value instanceof Struct parts) {
      values.add(Stream.of(parts.getAttributes()).map(Sample::plain).toList());
    } else {
      values.add(Sample.plain(value));
    }
  }
}
