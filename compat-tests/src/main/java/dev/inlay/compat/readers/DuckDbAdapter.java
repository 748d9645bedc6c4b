package dev.inlay.compat.readers;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** DuckDB's {@code read_parquet}, over JDBC. */
public final class DuckDbAdapter implements Adapter {

  public static void main(String[] arguments) throws IOException {
    Adapter.serve(arguments, new DuckDbAdapter());
  }

  /** Uses a new database for each task, because some errors leave DuckDB's unusable. */
  @Override
  public JsonArray run(Task task) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("threads", "1");
    String files = task.path() + (Files.isDirectory(Path.of(task.path())) ? "/*.parquet" : "");
    String table = "read_parquet(" + literal(files) + ")";
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement statement = connection.createStatement()) {
      if (task.action() == Task.Action.REWRITE) {
        statement.execute(
            "COPY (SELECT * REPLACE (amount + 1 AS amount) FROM %s) TO %s (FORMAT PARQUET)"
                .formatted(table, literal(task.output())));
        return new JsonArray();
      }
      try (ResultSet results = statement.executeQuery(task.toSql(table))) {
        return rows(results);
      }
    }
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static JsonArray rows(ResultSet results) throws SQLException {
    JsonArray rows = new JsonArray();
    int columns = results.getMetaData().getColumnCount();
    while (results.next()) {
      List<@Nullable Object> row = new ArrayList<>();
      for (int column = 1; column <= columns; column++) {
        boolean json = results.getMetaData().getColumnTypeName(column).equals("JSON");
        row.add(json ? results.getString(column) : plain(results.getObject(column)));
      }
      rows.add(Values.array(row));
    }
    return rows;
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      return plainAll(Arrays.asList((Object[]) array.getArray()));
    } else if (value instanceof Struct struct) {
      return plainAll(Arrays.asList(struct.getAttributes()));
    } else if (value instanceof Map<?, ?> map) {
      return plainAll(map.entrySet());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return plainAll(Arrays.asList(entry.getKey(), entry.getValue()));
    } else if (value instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
    } else if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    }
    return value;
  }

  private static List<@Nullable Object> plainAll(Iterable<?> values) throws SQLException {
    List<@Nullable Object> result = new ArrayList<>();
    for (Object value : values) {
      result.add(plain(value));
    }
    return result;
  }
}
