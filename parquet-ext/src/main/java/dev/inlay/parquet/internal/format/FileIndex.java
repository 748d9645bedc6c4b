package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.parquet.Layout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Locates a file's decoders and embedded chunks. Immutable; entries are parsed when asked for. */
public final class FileIndex {
  private static final int MODULES_TAG = 1;
  private static final int CHUNKS_TAG = 2;
  private static final int ORIGINAL_TAG = 3;
  private static final long WRAPS_FEATURE = 1;

  private final Layout layout;
  private final List<StoredModule> modules;
  private final @Nullable OriginalEntry original;
  private final ByteBuffer entries;
  private final int[] entryStarts;
  private final int columnCount;

  /**
   * Where a decoder is kept.
   *
   * @param hash the module's SHA-256
   * @param headPage a head page that holds the module, with its page header
   */
  public record StoredModule(byte[] hash, Extent headPage) {}

  private FileIndex(
      Layout layout,
      List<StoredModule> modules,
      @Nullable OriginalEntry original,
      ByteBuffer entries,
      int rowGroups,
      int columns)
      throws CorruptDataException {
    this.layout = layout;
    this.modules = modules;
    this.original = original;
    this.entries = entries;
    this.columnCount = columns;
    var in = new IndexInput(entries);
    in.require((long) rowGroups * columns);
    entryStarts = new int[rowGroups * columns];
    for (int i = 0; i < entryStarts.length; i++) {
      entryStarts[i] = in.position();
      in.sized();
    }
    if (in.hasMore()) {
      throw new CorruptDataException(
          Places.METADATA, "the index describes more chunks than the footer has");
    }
  }

  /** Parses the index of a file with this many row groups and leaf columns. Keeps the buffer. */
  public static FileIndex parse(ByteBuffer bytes, Trailer trailer, int rowGroups, int columns)
      throws InlayException {
    var in = new IndexInput(bytes);
    long features = in.varint();
    long unknown = features & ~(trailer.layout() == Layout.COMPACT ? WRAPS_FEATURE : 0);
    if (unknown != 0) {
      throw new NewerFormatException(
          Places.METADATA, "index feature bit " + Long.numberOfTrailingZeros(unknown));
    }
    long layoutId = in.varint();
    if (layoutId != trailer.layoutId() || layoutId != Trailer.idOf(trailer.layout())) {
      throw new CorruptDataException(
          Places.METADATA, "the index and the trailer disagree on the layout");
    }
    List<StoredModule> modules = List.of();
    ByteBuffer entries = ByteBuffer.allocate(0);
    OriginalEntry original = null;
    while (in.hasMore()) {
      long tag = in.varint();
      ByteBuffer field = in.sized();
      if (tag == MODULES_TAG) {
        modules = parseModules(field, trailer.index().offset());
      } else if (tag == CHUNKS_TAG) {
        entries = field;
      } else if (tag == ORIGINAL_TAG && features != 0) {
        original = OriginalEntry.parse(field, trailer.index().offset());
      }
    }
    if (features != 0 && original == null) {
      throw new CorruptDataException(Places.METADATA, "the index does not describe the original");
    }
    return new FileIndex(trailer.layout(), modules, original, entries, rowGroups, columns);
  }

  private static List<StoredModule> parseModules(ByteBuffer bytes, long dataEnd)
      throws CorruptDataException {
    List<StoredModule> modules = new ArrayList<>();
    for (var in = new IndexInput(bytes); in.hasMore(); ) {
      byte[] hash = new byte[Checksums.SHA256_LENGTH];
      in.bytes(hash.length).get(hash);
      var headPage = new Extent(in.varint(), in.varint());
      modules.add(new StoredModule(hash, headPage.within(dataEnd, "a decoder's head page")));
    }
    return List.copyOf(modules);
  }

  /** The bytes of an index. The chunks go row group by row group, in column order. */
  public static byte[] toBytes(
      Layout layout, List<StoredModule> modules, List<IndexedChunk> chunks) {
    return toBytes(layout, modules, chunks, null);
  }

  /** The same for a file that may be a wrapped one. */
  public static byte[] toBytes(
      Layout layout,
      List<StoredModule> modules,
      List<IndexedChunk> chunks,
      @Nullable OriginalEntry original) {
    var moduleField = new IndexOutput();
    for (StoredModule module : modules) {
      moduleField.bytes(module.hash());
      moduleField.varint(module.headPage().offset());
      moduleField.varint(module.headPage().length());
    }
    var chunkField = new IndexOutput();
    for (IndexedChunk chunk : chunks) {
      chunkField.sized(chunk.toBytes());
    }
    var out = new IndexOutput();
    out.varint(original == null ? 0 : WRAPS_FEATURE);
    out.varint(Trailer.idOf(layout));
    out.field(MODULES_TAG, moduleField.toBytes());
    out.field(CHUNKS_TAG, chunkField.toBytes());
    if (original != null) {
      out.field(ORIGINAL_TAG, original.toBytes());
    }
    return out.toBytes();
  }

  /** DUAL or COMPACT. */
  public Layout layout() {
    return layout;
  }

  public List<StoredModule> modules() {
    return modules;
  }

  /** Null unless the file is a wrapped one. */
  public @Nullable OriginalEntry original() {
    return original;
  }

  /** In a dual file, an entry has a copy exactly if it is embedded; in a compact file, never. */
  public IndexedChunk chunk(int rowGroup, int column) throws CorruptDataException {
    int start = entryStarts[rowGroup * columnCount + column];
    ByteBuffer entry = new IndexInput(entries.slice(start, entries.limit() - start)).sized();
    IndexedChunk chunk = IndexedChunk.parse(entry, modules.size());
    if ((chunk.copy() != null) != (layout == Layout.DUAL && chunk.isEmbedded())) {
      throw new CorruptDataException(
          Places.METADATA, "an entry of the index does not fit the file's layout");
    }
    return chunk;
  }
}
