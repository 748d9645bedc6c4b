package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TList;

/**
 * Changes a footer's key-value metadata. Other entries keep their bytes, which need not be text.
 */
public final class KeyValues {
  private static final FileMetaData._Fields FIELD = FileMetaData._Fields.KEY_VALUE_METADATA;

  private KeyValues() {}

  /** Adds or replaces keys. The result shares the given footer's Thrift structure. */
  public static Footer putAll(Footer footer, Map<String, String> added)
      throws CorruptDataException {
    return added.isEmpty() ? footer : change(footer, key -> !added.containsKey(key), added);
  }

  /** Drops the other keys. The result shares the given footer's Thrift structure. */
  public static Footer retain(Footer footer, Predicate<String> kept) throws CorruptDataException {
    return footer.keyValues().keySet().stream().allMatch(kept)
        ? footer
        : change(footer, kept, Map.of());
  }

  private static Footer change(Footer footer, Predicate<String> kept, Map<String, String> added)
      throws CorruptDataException {
    List<KeyValue> entries = new ArrayList<>();
    var bytes = new ByteArrayOutputStream();
    ByteBuffer existing = footer.verbatim().get(FIELD);
    if (existing != null) {
      ByteBuffer in = existing.duplicate();
      for (int left = entryCount(in); left > 0; left--) {
        int start = in.position();
        KeyValue entry = Thrift.read(new KeyValue(), in);
        if (kept.test(entry.key)) {
          byte[] raw = new byte[in.position() - start];
          in.get(start, raw);
          entries.add(entry);
          bytes.writeBytes(raw);
        }
      }
    }
    // Sorted, since some maps change their order from one run to the next.
    for (String key : added.keySet().stream().sorted().toList()) {
      KeyValue entry = new KeyValue(key).setValue(added.get(key));
      entries.add(entry);
      bytes.writeBytes(Thrift.toBytes(entry));
    }
    byte[] list =
        Thrift.toBytes(
            out -> {
              out.writeListBegin(new TList(Thrift.STRUCT, entries.size()));
              out.getTransport().write(bytes.toByteArray());
            });
    var verbatim = new HashMap<>(footer.verbatim());
    verbatim.put(FIELD, ByteBuffer.wrap(list));
    return new Footer(footer.metadata().setKey_value_metadata(entries), footer.schema(), verbatim);
  }

  private static int entryCount(ByteBuffer list) throws CorruptDataException {
    try {
      return new ThriftInput(list).readListBegin().size;
    } catch (TException e) {
      throw new CorruptDataException(Places.FOOTER, "the key-value metadata is cut short", e);
    }
  }
}
