package dev.inlay.parquet.foreign;

import static java.util.stream.Collectors.joining;

import dev.inlay.pages.InlayException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** The columns of a foreign table that the user asked for, all of which can be read. */
record ColumnChoice(List<ForeignColumn> columns, MessageType schema) {
  private static final int MOST_NAMED = 20;

  static ColumnChoice of(ForeignFile file, ForeignTable table, List<String> names)
      throws IOException {
    Map<String, ForeignColumn> all = new LinkedHashMap<>();
    for (ForeignColumn column : table.columns()) {
      if (all.put(column.name(), column) != null) {
        throw file.unsupported("two columns have the name " + column.name());
      }
    }
    if (all.isEmpty()) {
      throw file.unsupported("the table has no columns");
    }
    List<ForeignColumn> chosen =
        pick(file, List.copyOf(all.keySet()), names).stream().map(all::get).toList();
    List<Type> fields = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (ForeignColumn column : chosen) {
      try {
        fields.add(column.type());
      } catch (InlayException e) {
        refusals.add(column.name() + " (" + e.problem() + ")");
      }
    }
    if (!refusals.isEmpty()) {
      throw file.unsupported(
          "cannot read %s %s; leave columns out with --columns '!NAME,...'"
              .formatted(refusals.size() == 1 ? "column" : "columns", some(refusals)));
    }
    return new ColumnChoice(chosen, new MessageType("schema", fields));
  }

  private static Set<String> pick(ForeignFile file, List<String> all, List<String> names) {
    Set<String> taken = new LinkedHashSet<>();
    Set<String> leftOut = new HashSet<>();
    for (String name : names) {
      if (name.startsWith("!") && !all.contains(name)) {
        leftOut.addAll(matches(file, all, name.substring(1)));
      } else {
        taken.addAll(matches(file, all, name));
      }
    }
    if (taken.isEmpty()) {
      taken.addAll(all);
    }
    taken.removeAll(leftOut);
    if (taken.isEmpty()) {
      throw new IllegalArgumentException("every column of " + file.place() + " is left out");
    }
    return taken;
  }

  private static List<String> matches(ForeignFile file, List<String> all, String name) {
    if (all.contains(name)) {
      return List.of(name);
    }
    String pattern =
        Arrays.stream(name.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
    List<String> found = all.stream().filter(Pattern.compile(pattern).asMatchPredicate()).toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "%s has no column %s; it has %s".formatted(file.place(), name, some(all)));
    }
    return found;
  }

  private static String some(List<String> items) {
    String first = items.stream().limit(MOST_NAMED).collect(joining(", "));
    int more = items.size() - MOST_NAMED;
    return more > 0 ? first + " and " + more + " more" : first;
  }
}
