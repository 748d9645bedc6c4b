package dev.inlay.cli.convert;

import dev.inlay.parquet.foreign.WrapOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick a table and its columns from a foreign file. */
final class ForeignOptions {
  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Which table of a foreign file that has several, such as a ROOT tree.")
  private @Nullable String table;

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description =
          "Only these columns of a foreign file. * stands for any text, as in 'Jet_*', and '!NAME' leaves a column out.")
  private List<String> columns = new ArrayList<>();

  WrapOptions toWrapOptions() {
    return WrapOptions.DEFAULT.withTable(table).withColumns(columns);
  }
}
