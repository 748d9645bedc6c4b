package dev.inlay.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands over whole lines, so that a read that fails leaves no half of one. */
record JsonLinesWriter(List<String> columns, OutputStream out) implements RowWriter {
  @Override
  public void write(List<? extends @Nullable Object> row) throws IOException {
    out.write(Json.text(new Entries(columns, row)).getBytes(UTF_8));
    out.write('\n');
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
