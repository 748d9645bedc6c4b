package dev.inlay.cli.inspect;

import dev.inlay.parquet.FileDescription.RowGroup;
import dev.inlay.parquet.Omission;
import dev.inlay.tables.measure.ColumnSummary;
import dev.inlay.tables.measure.FileSummary;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The chunks of one column that are not embedded for one reason, out of {@code all}. */
record MissingCopies(Omission reason, int chunks, int all) {
  static List<MissingCopies> of(FileSummary file, ColumnSummary column) {
    List<RowGroup> rowGroups = file.description().rowGroups();
    Map<Omission, Integer> counts = new EnumMap<>(Omission.class);
    for (RowGroup rowGroup : rowGroups) {
      Omission reason = rowGroup.columns().get(column.column().index()).omission();
      if (reason != null) {
        counts.merge(reason, 1, Integer::sum);
      }
    }
    return counts.entrySet().stream()
        .map(count -> new MissingCopies(count.getKey(), count.getValue(), rowGroups.size()))
        .toList();
  }

  /** The reason's name in JSON. */
  String key() {
    return reason.name().toLowerCase(Locale.ROOT);
  }

  String line() {
    String why =
        switch (reason) {
          case OVER_ALLOWANCE -> "over the allowance";
          case NO_GAIN -> "no gain expected";
          case EXCLUDED -> "kept standard by request";
          case RECORD_TOO_LARGE -> "a record is too large";
          case NO_ROWS -> "no rows";
          case LARGER -> "the standard chunk is smaller";
          case UNKNOWN -> "reason unknown";
        };
    return "not embedded: "
        + why
        + (chunks == all ? "" : " (" + chunks + " of " + all + " chunks)");
  }
}
