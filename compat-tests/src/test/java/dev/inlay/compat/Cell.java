package dev.inlay.compat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.inlay.compat.readers.Task;
import dev.inlay.compat.readers.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.schema.MessageType;

/** One operation on one file, to be put to every reader. */
record Cell(FileSet files, Variant variant, Operation operation) {

  /** A verdict, with the error or the first difference that led to it. */
  record Outcome(Verdict verdict, String reason) {}

  static List<Cell> all() {
    List<Cell> cells = new ArrayList<>();
    for (FileSet files : FileSet.ALL) {
      for (Variant variant : files.variants()) {
        files.operations().forEach(operation -> cells.add(new Cell(files, variant, operation)));
      }
    }
    return cells;
  }

  String id() {
    return files.name(variant) + "." + operation.name().toLowerCase(Locale.ROOT);
  }

  Cell onStockFile() {
    return new Cell(files, Variant.STOCK, operation);
  }

  Task task(Path scratch) {
    return new Task(
        id(),
        operation.action(),
        (operation.onFolder() ? files.folder(variant) : files.file(variant)).toString(),
        operation.columns(),
        operation.filter(),
        scratch.resolve(id()).toString());
  }

  Outcome judge(JsonObject answer) {
    if (answer.has("error")) {
      return new Outcome(Verdict.FAILS_LOUDLY, answer.get("error").getAsString());
    }
    JsonArray rows = answer.getAsJsonArray("rows");
    if (operation.action() != Task.Action.READ) {
      JsonArray count = Values.count(files.rowCount(operation));
      return compare(List.of(count.toString()), List.of(rows.toString()));
    }
    MessageType schema = files.projection(operation).schema();
    List<String> expected = Rows.of(files.expectedRows(operation));
    List<String> found = Rows.of(rows, schema);
    return operation.onFolder()
        ? compare(expected.stream().sorted().toList(), found.stream().sorted().toList())
        : compare(expected, found);
  }

  private static Outcome compare(List<String> expected, List<String> found) {
    if (expected.size() != found.size()) {
      return new Outcome(Verdict.WRONG, found.size() + " rows, not " + expected.size());
    }
    for (int row = 0; row < expected.size(); row++) {
      if (!expected.get(row).equals(found.get(row))) {
        String reason = "row %d is%n%s, not%n%s".formatted(row, found.get(row), expected.get(row));
        return new Outcome(Verdict.WRONG, reason);
      }
    }
    return new Outcome(Verdict.CORRECT, "");
  }
}
