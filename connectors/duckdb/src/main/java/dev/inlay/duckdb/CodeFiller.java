package dev.inlay.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.duckdb.internal.Call;
import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.nested.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands one thread's dictionary codes of one text column to DuckDB as they are, with no string
 * copied for each row.
 */
final class CodeFiller implements AutoCloseable {
  private static final int MOST_REUSABLE_ENTRIES = 256;

  private final Shape shape;
  private final byte[] picks = new byte[Integer.BYTES * OutputVector.CHUNK_ROWS];
  private @Nullable ColumnVector dictionary;
  private @Nullable TextVector entries;

  /** The entry for each code, and last that for null. */
  private int[] positions = new int[0];

  private boolean codesArePositions;

  /** If the entries are reusable, the position of each. The null is after them. */
  private final Map<ByteBuffer, Integer> reusable = new LinkedHashMap<>();

  /** Making a reusable dictionary takes a query, so it has to be earned, and each one more so. */
  private long rowsToEarn = 1 << 16;

  private long rowsSeen;

  CodeFiller(Shape shape) {
    this.shape = shape;
  }

  void fill(ColumnVector values, ColumnVector codes, int from, int count, NativeVector out)
      throws IOException {
    if (entries == null || !values.equals(dictionary)) {
      use(values, out.call());
    }
    if (reusable.isEmpty()
        && values.size() <= MOST_REUSABLE_ENTRIES
        && (rowsSeen += count) > rowsToEarn) {
      rowsToEarn *= 2;
      makeReusable(values);
    }
    long source = Objects.requireNonNull(entries).handle();
    if (codesArePositions && codes.nullCount() == 0) {
      // A scan returns no code that is outside its dictionary.
      out.pick(source, codes.data(), codes.start(from), count);
      return;
    }
    for (int i = 0; i < count; i++) {
      int code = codes.isNull(from + i) ? values.size() : codes.getInt(from + i);
      Bytes.putInt(picks, Integer.BYTES * i, positions[code]);
    }
    out.pick(source, picks, 0, count);
  }

  private void use(ColumnVector values, Call call) throws IOException {
    dictionary = values;
    if (findAmongReusable(values)) {
      return;
    }
    int size = values.size();
    reusable.clear();
    close();
    entries = new TextVector(size + 1);
    var vector = new NativeVector(call, entries.handle());
    vector.setSize(size + 1);
    Strings.fillText(values, shape, 0, size, vector);
    vector.data(16L * (size + 1)).put(16 * size, new byte[16]);
    ByteBuffer validity = vector.validity(size + 1);
    validity.put(size >>> 3, (byte) ~(1 << (size & 7)));
    positions = IntStream.rangeClosed(0, size).toArray();
    codesArePositions = true;
  }

  /** Row groups tend to have the same few values, each in an order of its own. */
  private boolean findAmongReusable(ColumnVector values) {
    if (reusable.isEmpty()) {
      return false;
    }
    int[] found = new int[values.size() + 1];
    for (int code = 0; code < values.size(); code++) {
      Integer position = reusable.get(bytes(values, code));
      if (position == null) {
        return false;
      }
      found[code] = position;
    }
    found[values.size()] = reusable.size();
    positions = found;
    codesArePositions = IntStream.range(0, values.size()).allMatch(code -> found[code] == code);
    return true;
  }

  private void makeReusable(ColumnVector values) throws IOException {
    var distinct = new LinkedHashMap<ByteBuffer, Integer>();
    for (int code = 0; code < values.size(); code++) {
      distinct.putIfAbsent(bytes(values, code), distinct.size());
    }
    TextVector made =
        ReusableDictionaries.of(
            distinct.keySet().stream()
                .map(text -> UTF_8.decode(text.duplicate()).toString())
                .toList());
    if (made != null) {
      close();
      entries = made;
      reusable.putAll(distinct);
      findAmongReusable(values);
    }
  }

  private static ByteBuffer bytes(ColumnVector values, int code) {
    int start = values.start(code);
    return ByteBuffer.wrap(Arrays.copyOfRange(values.data(), start, start + values.length(code)));
  }

  @Override
  public void close() {
    if (entries != null) {
      entries.close();
      entries = null;
    }
  }
}
