package dev.inlay.cli.convert.text;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that settle how text is read. What is not given is detected. */
public final class TextOptions {
  /** Stands for no delimiter. Unicode keeps this code point out of text. */
  static final char NO_DELIMITER = '\uFFFF';

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      converter = DelimiterConverter.class,
      description = "The character between fields, 'tab', or 'none' for one value a line.")
  @Nullable Character delimiter;

  @Option(
      names = "--quoting",
      paramLabel = "STYLE",
      description =
          "How a quote is written inside quotes: double (default) or backslash, as Spark does;"
              + " none if quotes are ordinary characters.")
  Quoting quoting = Quoting.DOUBLE;

  @Option(names = "--no-header", description = "The first row is data. Columns are column1, ...")
  boolean noHeader;

  @Option(names = "--header", description = "The first row names the columns, however it looks.")
  boolean header;

  @Option(names = "--skip-lines", paramLabel = "N", description = "Lines above the table.")
  @Nullable Integer skipLines;

  @Option(
      names = "--skip-empty-rows",
      description = "Drop rows in which every field is empty, instead of storing nulls.")
  boolean skipEmptyRows;

  @Option(
      names = "--charset",
      paramLabel = "NAME",
      description = "Of text with no byte-order mark, such as windows-1252. Default: UTF-8.")
  Charset charset = StandardCharsets.UTF_8;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "A spelling of null in every column. May be repeated.")
  List<String> nulls = new ArrayList<>();

  @Option(
      names = "--date-format",
      paramLabel = "FORMAT",
      converter = DateFormatConverter.class,
      description = "How dates are spelled, such as %%d/%%m/%%Y or MM/dd/yyyy.")
  @Nullable DateSpelling dateFormat;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "point (1,234.5) or comma (1.234,5).")
  @Nullable DecimalMark decimalMark;

  @Option(
      names = "--type",
      paramLabel = "COLUMN=TYPE",
      converter = {NameConverter.class, TypeConverter.class},
      description = "A column's type: " + ValueType.NAMES + ". May be repeated.")
  Map<String, ValueType> types = new LinkedHashMap<>();

  /** Text that differs whenever two sets of options could read a file differently. */
  public String fingerprint() {
    return Arrays.asList(
            delimiter,
            quoting,
            noHeader,
            header,
            skipLines,
            skipEmptyRows,
            charset,
            nulls.size(),
            nulls,
            dateFormat == null ? null : dateFormat.pattern(),
            decimalMark,
            new TreeMap<>(types))
        .toString();
  }

  /** What is wrong with these options taken together, if anything. */
  public @Nullable String problem() {
    if (header && noHeader) {
      return "--header and --no-header contradict each other";
    }
    return skipLines != null && skipLines < 0 ? "--skip-lines cannot be negative" : null;
  }

  enum Quoting {
    DOUBLE,
    BACKSLASH,
    NONE
  }

  static final class DelimiterConverter implements ITypeConverter<Character> {
    @Override
    public Character convert(String value) {
      if (value.equals("tab") || value.equals("\\t")) {
        return '\t';
      }
      if (value.equals("none")) {
        return NO_DELIMITER;
      }
      if (value.length() != 1 || "\"\r\n".contains(value)) {
        throw new TypeConversionException("expected one character (not a quote), tab or none");
      }
      return value.charAt(0);
    }
  }

  static final class DateFormatConverter implements ITypeConverter<DateSpelling> {
    @Override
    public DateSpelling convert(String value) {
      try {
        return DateSpelling.of(value);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("'" + value + "': " + e.getMessage());
      }
    }
  }

  static final class NameConverter implements ITypeConverter<String> {
    @Override
    public String convert(String value) {
      return value;
    }
  }

  static final class TypeConverter implements ITypeConverter<ValueType> {
    @Override
    public ValueType convert(String value) {
      try {
        return ValueType.parse(value);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
