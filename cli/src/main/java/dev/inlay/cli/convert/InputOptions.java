package dev.inlay.cli.convert;

import dev.inlay.cli.UsageException;
import dev.inlay.importers.text.DecimalMark;
import dev.inlay.importers.text.Quoting;
import dev.inlay.importers.text.TextImporter;
import dev.inlay.importers.text.TextOptions;
import dev.inlay.importers.text.TextOptions.RepeatedKeys;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignRows;
import dev.inlay.parquet.importing.Importer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that settle how inputs are read. What is not given is detected. */
final class InputOptions {
  private static final String PARQUET = "PARQUET";

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description =
          "parquet, csv, tsv, jsonl, root, las, or a plugin's. Default: by each file's content and name.")
  private @Nullable String format;

  @Mixin private ForeignOptions foreign = new ForeignOptions();

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "The character between fields, 'tab', or 'none' for one value a line.")
  private @Nullable String delimiter;

  @Option(
      names = "--quoting",
      paramLabel = "STYLE",
      description =
          "How a quote is written inside quotes: double, backslash (as Spark does) or loose (as it"
              + " is); none if quotes are ordinary characters. Default: double, or none for TSV"
              + " that is not quoted.")
  private @Nullable Quoting quoting;

  @Option(
      names = "--comment",
      paramLabel = "TEXT",
      description = "Skip every line that starts with this, or 'none'. Default: detected.")
  private @Nullable String comment;

  @Option(names = "--no-header", description = "The first row is data. Columns are column1, ...")
  private boolean noHeader;

  @Option(names = "--header", description = "The first row names the columns, however it looks.")
  private boolean header;

  @Option(names = "--row-names", description = "The header has no name for the first column.")
  private boolean rowNames;

  @Option(names = "--skip-lines", paramLabel = "N", description = "Lines above the table.")
  private @Nullable Integer skipLines;

  @Option(
      names = "--skip-empty-rows",
      description = "Drop rows in which every field is empty, instead of storing nulls.")
  private boolean skipEmptyRows;

  @Option(names = "--pad-rows", description = "Fill rows that have too few fields with nulls.")
  private boolean padRows;

  @Option(
      names = "--skip-ragged-rows",
      description = "Drop rows that have too many fields, or too few.")
  private boolean skipRaggedRows;

  @Option(
      names = "--repeated-keys",
      paramLabel = "WHICH",
      description = "first or last: the value to take where a JSON object has a key twice.")
  private @Nullable RepeatedKeys repeatedKeys;

  @Option(
      names = "--charset",
      paramLabel = "NAME",
      description = "Of text with no byte-order mark, such as windows-1252. Default: UTF-8.")
  private @Nullable Charset charset;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "A spelling of null in every column. May be repeated.")
  private List<String> nulls = new ArrayList<>();

  @Option(
      names = "--date-format",
      paramLabel = "FORMAT",
      description = "How dates are spelled, such as %%d/%%m/%%Y or MM/dd/yyyy.")
  private @Nullable String dateFormat;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "point (1,234.5) or comma (1.234,5).")
  private @Nullable DecimalMark decimalMark;

  @Option(
      names = "--type",
      paramLabel = "COLUMN=TYPE",
      description = "A column's type: " + TextOptions.TYPE_NAMES + ". May be repeated.")
  private List<String> types = new ArrayList<>();

  List<Importer> importers(Plugins plugins) throws IOException {
    TextImporter text = new TextImporter(toTextOptions());
    List<Importer> importers = new ArrayList<>();
    if (format == null || textFormat() != null) {
      importers.add(text);
    }
    if (textFormat() == null && !PARQUET.equals(formatName())) {
      for (ForeignImporter importer : plugins.importers(format)) {
        importers.add(new ForeignRows(importer, foreign.toWrapOptions()));
      }
    } else if (foreign.toWrapOptions().picksPart()) {
      throw new UsageException("--table and --columns are for foreign files, such as ROOT and LAS");
    }
    return importers;
  }

  private @Nullable String formatName() {
    return format == null ? null : format.toUpperCase(Locale.ROOT);
  }

  private TextOptions.@Nullable Format textFormat() {
    return Arrays.stream(TextOptions.Format.values())
        .filter(each -> each.name().equals(formatName()))
        .findFirst()
        .orElse(null);
  }

  /** Text that differs whenever two sets of options could read a file differently. */
  String fingerprint() {
    String picked = foreign.toWrapOptions().picksPart() ? "\n" + foreign.toWrapOptions() : "";
    return formatName() + "\n" + toTextOptions().fingerprint() + picked;
  }

  private TextOptions toTextOptions() {
    if (noHeader && (header || rowNames)) {
      throw new UsageException(
          (header ? "--header" : "--row-names") + " and --no-header contradict each other");
    }
    TextOptions text =
        TextOptions.DEFAULT
            .withRowNames(rowNames)
            .withSkipEmptyRows(skipEmptyRows)
            .withPadRows(padRows)
            .withSkipRaggedRows(skipRaggedRows);
    text = set(text, "--input-format", textFormat(), TextOptions::withFormat);
    text = header || noHeader ? text.withHeader(header) : text;
    text = set(text, "--delimiter", delimiter, InputOptions::withDelimiter);
    text = set(text, "--quoting", quoting, TextOptions::withQuoting);
    text = set(text, "--comment", "none".equals(comment) ? "" : comment, TextOptions::withComment);
    text = set(text, "--skip-lines", skipLines, TextOptions::withSkipLines);
    text = set(text, "--repeated-keys", repeatedKeys, TextOptions::withRepeatedKeys);
    text = set(text, "--charset", charset, TextOptions::withCharset);
    text = set(text, "--date-format", dateFormat, TextOptions::withDateFormat);
    text = set(text, "--decimal-mark", decimalMark, TextOptions::withDecimalMark);
    for (String spelling : nulls) {
      text = text.withNull(spelling);
    }
    for (String type : types) {
      text = set(text, "--type", type, InputOptions::withType);
    }
    return text;
  }

  /** Applies an option if it was given, and reports a refusal as a usage error. */
  static <O, T> O set(O options, String name, @Nullable T value, BiFunction<O, T, O> change) {
    return value == null ? options : UsageException.check(name, () -> change.apply(options, value));
  }

  private static TextOptions withDelimiter(TextOptions text, String value) {
    if (value.equals("tab") || value.equals("\\t")) {
      return text.withDelimiter('\t');
    } else if (value.equals("none")) {
      return text.withDelimiter(TextOptions.NO_DELIMITER);
    } else if (value.length() != 1) {
      throw new IllegalArgumentException("expected one character, tab or none");
    }
    return text.withDelimiter(value.charAt(0));
  }

  private static TextOptions withType(TextOptions text, String argument) {
    int equals = argument.lastIndexOf('=');
    if (equals < 0) {
      throw new IllegalArgumentException("expected COLUMN=TYPE, found '" + argument + "'");
    }
    return text.withType(argument.substring(0, equals), argument.substring(equals + 1));
  }
}
