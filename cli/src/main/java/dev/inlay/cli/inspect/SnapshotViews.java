package dev.inlay.cli.inspect;

import dev.inlay.cli.SnapshotOptions.Chosen;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import dev.inlay.cli.rows.JsonObject;
import dev.inlay.cli.rows.RowFormat;
import dev.inlay.cli.rows.RowWriter;
import dev.inlay.parquet.Column;
import dev.inlay.tables.managed.ManagedTable.Commit;
import dev.inlay.tables.managed.SnapshotFile;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What {@code inspect} says of a table's snapshots, before it lists the files of one. */
final class SnapshotViews {
  private static final int RECENT = 10;

  private SnapshotViews() {}

  static void print(Chosen chosen, Streams streams) throws IOException {
    streams.println("table     " + chosen.snapshot().root());
    streams.println("format    " + chosen.table().format());
    streams.println("snapshot  " + Objects.requireNonNullElse(chosen.snapshot().id(), "none yet"));
    streams.println(
        "columns   "
            + chosen.snapshot().schema().columns().stream()
                .map(column -> column.name() + " " + column.leafType())
                .collect(Collectors.joining(", ")));
    if (filesWithDeletes(chosen) > 0) {
      streams.println(
          "deletes   %s for %s, whose rows below include the deleted ones"
              .formatted(
                  Text.count(chosen.snapshot().deleteFiles().size(), "file"),
                  Text.count(filesWithDeletes(chosen), "data file")));
    }
    List<Commit> history = chosen.table().history();
    if (history.isEmpty()) {
      return;
    }
    streams.println("");
    RowWriter table =
        RowFormat.TABLE.open(List.of("snapshot", "time", "operation", "names"), streams);
    int shown = 0;
    for (int index = 0; index < history.size(); index++) {
      Commit commit = history.get(index);
      if (index >= history.size() - RECENT || !commit.names().isEmpty()) {
        String names = String.join(", ", commit.names());
        table.write(List.of(commit.id(), commit.time().toString(), commit.operation(), names));
        shown++;
      }
    }
    table.finish();
    if (shown < history.size()) {
      streams.println("and " + Text.count(history.size() - shown, "older one") + "; see --json");
    }
    streams.println("");
  }

  /** Ids are text, since many readers of JSON would round them. */
  static JsonObject json(Chosen chosen) {
    return new JsonObject()
        .with("location", chosen.snapshot().root().toString())
        .with("format", chosen.table().format())
        .with("snapshot", chosen.snapshot().id())
        .with(
            "columns",
            chosen.snapshot().schema().columns().stream().map(SnapshotViews::json).toList())
        .with("delete_files", chosen.snapshot().deleteFiles().size())
        .with("files_with_deletes", filesWithDeletes(chosen))
        .with("snapshots", chosen.table().history().stream().map(SnapshotViews::json).toList());
  }

  private static JsonObject json(Column column) {
    return new JsonObject().with("name", column.name()).with("type", column.leafType().toString());
  }

  private static JsonObject json(Commit commit) {
    return new JsonObject()
        .with("id", commit.id())
        .with("time", commit.time().toString())
        .with("operation", commit.operation())
        .with("names", commit.names());
  }

  private static long filesWithDeletes(Chosen chosen) {
    return chosen.snapshot().files().stream().filter(SnapshotFile::hasDeletes).count();
  }
}
