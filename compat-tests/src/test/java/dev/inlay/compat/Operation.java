package dev.inlay.compat;

import dev.inlay.compat.readers.Task.Action;
import dev.inlay.compat.readers.Task.Filter;
import java.util.List;

/** What a reader is asked to do with a file: a column of the matrix. */
enum Operation {
  READ("Full read"),
  COUNT("Count"),
  PROJECT_STANDARD("Project standard"),
  PROJECT_EMBEDDED("Project embedded"),
  FILTER_STANDARD("Filter on standard"),
  FILTER_EMBEDDED("Filter on embedded"),
  READ_FOLDER("Folder"),
  MERGE_FOOTERS("Merge footers");

  private final String title;

  Operation(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  Action action() {
    return switch (this) {
      case COUNT -> Action.COUNT;
      case MERGE_FOOTERS -> Action.MERGE_FOOTERS;
      default -> Action.READ;
    };
  }

  /** Empty for all columns. */
  List<String> columns() {
    return switch (this) {
      case PROJECT_STANDARD, FILTER_STANDARD -> List.of("id", "label");
      case PROJECT_EMBEDDED -> List.of("amount");
      case FILTER_EMBEDDED -> List.of("id", "amount");
      default -> List.of();
    };
  }

  /** The filter on {@code id} lets readers skip a row group, and pages of the next. */
  Filter filter() {
    return switch (this) {
      case FILTER_STANDARD -> new Filter("id", Variant.ROW_GROUP_ROWS * 5L / 3);
      case FILTER_EMBEDDED -> new Filter("amount", 900);
      default -> null;
    };
  }

  boolean onFolder() {
    return this == READ_FOLDER || this == MERGE_FOOTERS;
  }

  /** Whether, on a compact file, the answer depends on the values of an embedded column. */
  boolean needsEmbeddedValues() {
    return action() == Action.READ && this != PROJECT_STANDARD && this != FILTER_STANDARD;
  }
}
