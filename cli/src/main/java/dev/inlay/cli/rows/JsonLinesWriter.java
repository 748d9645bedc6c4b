package dev.inlay.cli.rows;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class JsonLinesWriter implements RowWriter {
  private final List<String> columns;
  private final JsonGenerator json;

  private JsonLinesWriter(List<String> columns, JsonGenerator json) {
    this.columns = columns;
    this.json = json;
  }

  static RowWriter open(List<String> columns, OutputStream out) throws IOException {
    return new JsonLinesWriter(columns, Json.generator(out));
  }

  @Override
  public void write(List<? extends @Nullable Object> row) throws IOException {
    Json.write(new Entries(columns, row), json);
    json.writeRaw('\n');
  }

  @Override
  public void finish() throws IOException {
    json.flush();
  }
}
