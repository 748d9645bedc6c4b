package dev.inlay.cli.convert.text;

import java.util.List;

/** One record of a CSV file. A blank line has one empty cell. */
record CsvRow(long line, List<Cell> cells) {
  int width() {
    return cells.size();
  }

  /** The number of cells that hold more than white space. */
  int filled() {
    int filled = 0;
    for (Cell cell : cells) {
      filled += cell.text().isBlank() ? 0 : 1;
    }
    return filled;
  }

  boolean isBlankLine() {
    return width() == 1 && cells.get(0).form() == Cell.Form.UNQUOTED && filled() == 0;
  }
}
