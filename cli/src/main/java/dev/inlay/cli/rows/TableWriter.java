package dev.inlay.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.cli.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns. The first rows settle the widths and the rest stream, so a later, longer value
 * pushes its row out of line; no value is ever cut.
 */
final class TableWriter implements RowWriter {
  private static final int MEASURED_ROWS = 1000;
  private static final int MEASURED_CHARACTERS = 1 << 20;
  private static final int WIDEST_PADDING = 80;

  private final OutputStream out;
  private final int[] widths;
  private final boolean[] alignRight;
  private final List<String[]> held = new ArrayList<>();
  private long heldCharacters;
  private boolean streaming;

  TableWriter(List<String> columns, OutputStream out) throws IOException {
    this.out = out;
    this.widths = new int[columns.size()];
    this.alignRight = new boolean[columns.size()];
    hold(columns);
  }

  @Override
  public void write(List<? extends @Nullable Object> row) throws IOException {
    if (streaming) {
      print(cells(row));
      return;
    }
    hold(row);
    if (held.size() > MEASURED_ROWS || heldCharacters > MEASURED_CHARACTERS) {
      release();
    }
  }

  @Override
  public void finish() throws IOException {
    if (!streaming) {
      release();
    }
    out.flush();
  }

  private void hold(List<? extends @Nullable Object> row) throws IOException {
    String[] cells = cells(row);
    for (int i = 0; i < cells.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, displayWidth(cells[i])));
      alignRight[i] |= row.get(i) instanceof Number || row.get(i) instanceof Figure;
      heldCharacters += cells[i].length();
    }
    held.add(cells);
  }

  private void release() throws IOException {
    streaming = true;
    String[] rule = new String[widths.length];
    for (int i = 0; i < rule.length; i++) {
      rule[i] = "-".repeat(widths[i]);
    }
    held.add(1, rule);
    for (String[] cells : held) {
      print(cells);
    }
    held.clear();
  }

  private static String[] cells(List<? extends @Nullable Object> row) throws IOException {
    String[] cells = new String[row.size()];
    for (int i = 0; i < cells.length; i++) {
      Object value = row.get(i);
      cells[i] = value == null ? "NULL" : Text.printable(ValueText.of(value));
    }
    return cells;
  }

  private void print(String[] cells) throws IOException {
    StringBuilder line = new StringBuilder();
    int end = 0;
    for (int i = 0; i < cells.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - displayWidth(cells[i])));
      line.append(alignRight[i] ? padding : "").append(cells[i]);
      end = cells[i].isEmpty() ? end : line.length();
      line.append(alignRight[i] ? "" : padding).append("  ");
    }
    line.setLength(end);
    out.write(line.append('\n').toString().getBytes(UTF_8));
  }

  private static int displayWidth(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); ) {
      int character = text.codePointAt(i);
      width += character < 0x300 ? 1 : displayWidth(character);
      i += Character.charCount(character);
    }
    return width;
  }

  /** Terminals give combining marks no cell, and East Asian scripts and emoji two. */
  private static int displayWidth(int character) {
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(character)
            || (character >= 0x3000 && character <= 0x33ff)
            || (character >= 0xac00 && character <= 0xd7a3)
            || (character >= 0xff01 && character <= 0xff60)
            || (character >= 0x1f300 && character <= 0x1faff);
    return wide ? 2 : 1;
  }
}
