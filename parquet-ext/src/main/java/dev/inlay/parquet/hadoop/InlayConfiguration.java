package dev.inlay.parquet.hadoop;

import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code inlay.*} configuration keys. A value that cannot be read is an {@link
 * IllegalArgumentException} that names its key; it never gives way to the default.
 */
public final class InlayConfiguration {
  /** {@code dual} (the default), {@code compact} or {@code standard}. */
  public static final String LAYOUT = "inlay.layout";

  /**
   * The percentage that a dual file may add to its standard chunks, 30 by default; or {@code all}.
   */
  public static final String OVERHEAD = "inlay.overhead";

  /** {@code speed} (the default) or {@code size}. */
  public static final String OPTIMIZE = "inlay.optimize";

  /** Followed by a column's name: the encoding to force on it, or {@code standard}. */
  public static final String ENCODING_PREFIX = "inlay.encoding#";

  /** How many columns one writer encodes at once. The default is 1. */
  public static final String WRITE_THREADS = "inlay.write.threads";

  /** Which decoders may run: {@code any} (the default), {@code none}, or hashes with commas. */
  public static final String DECODERS = "inlay.decoders";

  /** {@code true} makes a failed or refused decoder an error in a dual file too. */
  public static final String STRICT = "inlay.strict";

  /** {@code false} keeps the reader from using decoders' optional exports. */
  public static final String OPTIONAL_EXPORTS = "inlay.optional-exports";

  /** Followed by a {@link Limit#key}: that limit's value. */
  public static final String LIMIT_PREFIX = "inlay.limit.";

  static final String PREFIX = "inlay.";

  private InlayConfiguration() {}

  public static ReadOptions readOptions(Configuration configuration) {
    return readOptions(configuration::get);
  }

  /** {@code keys} gives a key's value, or null if it is not set. */
  public static ReadOptions readOptions(Function<String, @Nullable String> keys) {
    SandboxLimits limits = SandboxLimits.DEFAULT;
    for (Limit limit : Limit.values()) {
      limits =
          apply(
              keys,
              LIMIT_PREFIX + limit.key(),
              limits,
              (before, value) -> before.with(limit, parseNumber(value)));
    }
    ReadOptions options = ReadOptions.DEFAULT.withLimits(limits);
    options =
        apply(
            keys,
            DECODERS,
            options,
            (before, value) -> before.withPolicy(DecoderPolicy.parse(value)));
    options = apply(keys, STRICT, options, (before, value) -> before.withStrict(parseFlag(value)));
    return apply(
        keys,
        OPTIONAL_EXPORTS,
        options,
        (before, value) -> before.withOptionalExports(parseFlag(value)));
  }

  /** Takes a Hadoop or Parquet configuration, or the entries of a map. */
  public static WriteOptions writeOptions(Iterable<Map.Entry<String, String>> configuration) {
    // Sorted, so that a leaf's encoding comes after that of its group, and wins.
    Map<String, String> keys = new TreeMap<>();
    for (Map.Entry<String, String> entry : configuration) {
      String key = entry.getKey();
      if (key.startsWith(PREFIX)) {
        // Hadoop expands ${variables} only in values that are asked for by key.
        keys.put(
            key,
            configuration instanceof Configuration hadoop ? hadoop.get(key) : entry.getValue());
      }
    }
    WriteOptions options = WriteOptions.DEFAULT.withThreads(1);
    options =
        apply(keys::get, LAYOUT, options, (before, value) -> before.withLayout(parseLayout(value)));
    options = apply(keys::get, OVERHEAD, options, WriteOptions::withOverhead);
    options = apply(keys::get, OPTIMIZE, options, WriteOptions::withOptimize);
    options =
        apply(
            keys::get,
            WRITE_THREADS,
            options,
            (before, value) -> before.withThreads(Math.toIntExact(parseNumber(value))));
    for (String key : keys.keySet()) {
      if (key.startsWith(ENCODING_PREFIX)) {
        String column = key.substring(ENCODING_PREFIX.length());
        options =
            apply(keys::get, key, options, (before, name) -> before.withEncoding(column, name));
      }
    }
    return options;
  }

  private static <S> S apply(
      Function<String, @Nullable String> keys,
      String key,
      S settings,
      BiFunction<S, String, S> change) {
    String value = keys.apply(key);
    try {
      return value == null ? settings : change.apply(settings, value.strip());
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(key + " is \"" + value + "\": " + e.getMessage(), e);
    }
  }

  private static Layout parseLayout(String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "dual" -> Layout.DUAL;
      case "compact" -> Layout.COMPACT;
      case "standard" -> Layout.STANDARD;
      default -> throw new IllegalArgumentException("expected dual, compact or standard");
    };
  }

  private static boolean parseFlag(String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException("expected true or false");
    };
  }

  private static long parseNumber(String value) {
    try {
      return Long.parseLong(value);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected a whole number", e);
    }
  }
}
