package dev.inlay.tables.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.parquet.types.Literals;
import dev.inlay.tables.files.Location;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The columns that files' paths give. Keys of {@code key=value} folders match in any case. */
public final class Partitions {
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,18}");
  private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private final List<Map<String, String>> texts;
  private final Map<String, Key> keys;
  private final @Nullable String fileNameColumn;

  /**
   * @param stored for each spelling of a value, the bytes of its slot; nulls have no entry
   */
  private record Key(PrimitiveType type, Map<String, byte[]> stored) {}

  private Partitions(
      List<Map<String, String>> texts, Map<String, Key> keys, @Nullable String fileNameColumn) {
    this.texts = texts;
    this.keys = keys;
    this.fileNameColumn = fileNameColumn;
  }

  /** Takes the part of each file's {@code /}-separated path in which keys count. */
  public static Partitions of(List<String> paths) {
    List<Map<String, String>> texts = new ArrayList<>();
    Map<String, Key> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, Set<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String path : paths) {
      Map<String, String> pairs = pairs(path);
      texts.add(pairs);
      for (Map.Entry<String, String> pair : pairs.entrySet()) {
        values.computeIfAbsent(pair.getKey(), key -> new TreeSet<>()).add(pair.getValue());
      }
    }
    for (Map.Entry<String, Set<String>> key : values.entrySet()) {
      key.getValue().remove(HIVE_NULL);
      keys.put(key.getKey(), typed(key.getKey(), key.getValue()));
    }
    return new Partitions(texts, keys, null);
  }

  /** With one more column, before the others, that holds each file's name as messages show it. */
  public Partitions withFileNames(String column, List<Location> files) {
    if (keys.containsKey(column)) {
      throw new IllegalArgumentException(taken(column, "a partition key"));
    }
    List<String> names = files.stream().map(Location::toString).toList();
    List<Map<String, String>> named = new ArrayList<>();
    for (int file = 0; file < names.size(); file++) {
      named.add(new LinkedHashMap<>(Map.of(column, names.get(file))));
      named.get(file).putAll(texts.get(file));
    }
    Map<String, Key> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    more.putAll(keys);
    more.put(column, text(column, names));
    return new Partitions(named, more, column);
  }

  /** A declared schema with a column of file names after its own. */
  static Schema withFileNames(String column, Schema schema) {
    List<Type> fields = new ArrayList<>(schema.messageType().getFields());
    if (fields.stream().anyMatch(field -> field.getName().equalsIgnoreCase(column))) {
      throw new IllegalArgumentException(taken(column, "a stored column"));
    }
    fields.add(text(column, List.of()).type());
    return Schema.of(new MessageType(schema.messageType().getName(), fields));
  }

  /** A key hides a stored column of its name, but the file's name must not. */
  void requireNameFree(FileForm form) throws InlayException {
    for (Type field : form.stored().messageType().getFields()) {
      if (field.getName().equalsIgnoreCase(fileNameColumn)) {
        throw new InlayException(
            new Place(form.example().toString()), taken(field.getName(), "a stored column"));
      }
    }
  }

  private static String taken(String column, String owner) {
    return "%s is %s, so the column of file names needs another name".formatted(column, owner);
  }

  /** The same columns, in the same types, for some of the files. */
  public Partitions only(List<Integer> files) {
    return new Partitions(files.stream().map(texts::get).toList(), keys, fileNameColumn);
  }

  /** False if a file's path alone shows that none of its rows passes. */
  public boolean mayPass(int file, RowFilter filter, Predicate<Column> isKey) {
    if (filter instanceof RowFilter.And and) {
      return and.parts().stream().allMatch(part -> mayPass(file, part, isKey));
    } else if (filter instanceof RowFilter.Or or) {
      return or.parts().stream().anyMatch(part -> mayPass(file, part, isKey));
    }
    var leaf = (RowFilter.Leaf) filter;
    for (Map.Entry<String, String> pair : texts.get(file).entrySet()) {
      if (pair.getKey().equalsIgnoreCase(leaf.column().path().get(0))
          && isKey.test(leaf.column())) {
        byte[] value = key(pair.getKey()).stored().get(pair.getValue());
        return FileFilters.keepsConstant(leaf, TableFile.keyRow(leaf.column(), value));
      }
    }
    return true;
  }

  /** The columns that one file's path gives, from the outermost folder in. */
  List<PrimitiveType> fields(int file) {
    List<PrimitiveType> fields = new ArrayList<>();
    for (String name : texts.get(file).keySet()) {
      fields.add(key(name).type());
    }
    return fields;
  }

  /** The slot of each of those columns, or null for a null. */
  List<byte @Nullable []> values(int file) {
    List<byte @Nullable []> values = new ArrayList<>();
    for (Map.Entry<String, String> pair : texts.get(file).entrySet()) {
      values.add(key(pair.getKey()).stored().get(pair.getValue()));
    }
    return values;
  }

  private Key key(String name) {
    return Objects.requireNonNull(keys.get(name));
  }

  private static Map<String, String> pairs(String path) {
    Map<String, String> pairs = new LinkedHashMap<>();
    String[] names = path.split("/", -1);
    for (int i = 0; i < names.length - 1; i++) {
      int equals = names[i].indexOf('=');
      if (equals > 0) {
        String key = unescape(names[i].substring(0, equals));
        pairs.keySet().removeIf(key::equalsIgnoreCase);
        pairs.put(key, unescape(names[i].substring(equals + 1)));
      }
    }
    return pairs;
  }

  /** Only {@code %HH} is an escape: a plus or a lone percent sign stands for itself. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }

  /**
   * Numbers and dates are typed only if that changes no spelling, so "007" stays text. Among them
   * "NULL" is a null; among words it is a word.
   */
  private static Key typed(String name, Set<String> values) {
    List<String> present = values.stream().filter(text -> !text.equalsIgnoreCase("NULL")).toList();
    if (!present.isEmpty() && present.stream().allMatch(Partitions::isInteger)) {
      return key(Types.optional(PrimitiveTypeName.INT64).named(name), present, Long::valueOf);
    }
    if (!present.isEmpty() && present.stream().allMatch(Partitions::isDate)) {
      var date = Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
      return key(date.named(name), present, LocalDate::parse);
    }
    return text(name, List.copyOf(values));
  }

  private static Key text(String name, List<String> values) {
    var text = Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
    return key(text.named(name), values, value -> value);
  }

  private static Key key(PrimitiveType type, List<String> values, Function<String, Object> parser) {
    Literals literals = Literals.of(LeafType.of(type));
    Map<String, byte[]> stored = new HashMap<>();
    for (String value : values) {
      stored.put(value, Objects.requireNonNull(literals.stored(parser.apply(value))));
    }
    return new Key(type, stored);
  }

  private static boolean isInteger(String value) {
    return INTEGER.matcher(value).matches() && new BigInteger(value).bitLength() < Long.SIZE;
  }

  private static boolean isDate(String value) {
    try {
      return value.length() == 10 && LocalDate.parse(value).toString().equals(value);
    } catch (DateTimeParseException notADate) {
      return false;
    }
  }
}
