package dev.inlay.pages.chunk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.EncodingTree;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.Place;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.Limit;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The body of a chunk's first page: which decoder it needs, and what its pages share. Immutable.
 */
public final class HeadPage {
  private static final Place PLACE = new Place("body");
  private static final int VERSION = 1;
  private static final int END = 0;
  private static final int NAME = 1;
  private static final int TREE = 2;
  private static final int MODULE = 3;
  private static final int LARGEST_PAGE = 4;
  private static final int DECLARED_DICTIONARY = 5;
  private static final int PADDING = 6;
  private static final String UNNAMED = "unnamed";

  /** Far above any reader's limit on modules, and small enough to allocate. */
  private static final int MAX_MODULE_BYTES = 16 << 20;

  /** A module is expanded and hashed before any limit applies, so a large one must be paid for. */
  private static final long MAX_MODULE_EXPANSION = 256;

  private final DecoderHash decoderHash;
  private final String decoderName;
  private final ColumnType type;
  private final long rowCount;
  private final int pageCount;
  private final int largestPageBytes;
  private final String tree;
  private final @Nullable StoredPayload module;
  private final byte[] payload;
  private byte @Nullable [] declaredDictionary;

  HeadPage(
      DecoderHash decoderHash,
      String decoderName,
      ColumnType type,
      long rowCount,
      int pageCount,
      int largestPageBytes,
      String tree,
      @Nullable StoredPayload module,
      byte[] payload) {
    this.decoderHash = decoderHash;
    this.decoderName = decoderName;
    this.type = type;
    this.rowCount = rowCount;
    this.pageCount = pageCount;
    this.largestPageBytes = largestPageBytes;
    this.tree = tree;
    this.module = module;
    this.payload = payload;
  }

  /** Copies what it needs from the buffer, and leaves the buffer's position alone. */
  public static HeadPage parse(ByteBuffer body) throws InlayException {
    var in = new ByteInput(body, PLACE);
    int version = in.readByte();
    if (version != VERSION) {
      throw version > VERSION
          ? new NewerFormatException(PLACE, "head page version " + version)
          : new CorruptDataException(PLACE, "it has version 0");
    }
    long features = in.readVarint();
    if (features != 0) {
      throw new NewerFormatException(PLACE, "head page features 0x" + Long.toHexString(features));
    }
    DecoderHash hash = DecoderHash.of(in.readBytes(DecoderHash.LENGTH));
    ColumnType type = readType(in);
    long rows = in.readVarint();
    int pages = in.readVarint("its pages", Integer.MAX_VALUE);
    String name = UNNAMED;
    String tree = UNNAMED;
    StoredPayload module = null;
    int largestPage = 0;
    byte[] dictionary = null;
    for (long tag = in.readVarint(); tag != END; tag = in.readVarint()) {
      byte[] field = in.readBytes(in.readVarint());
      if (tag == NAME) {
        name = new String(field, US_ASCII);
      } else if (tag == TREE) {
        tree = new String(field, US_ASCII);
      } else if (tag == LARGEST_PAGE) {
        largestPage =
            new ByteInput(ByteBuffer.wrap(field), PLACE)
                .readVarint("its largest page", PageEnvelope.MAX_DECODED_BYTES);
      } else if (tag == DECLARED_DICTIONARY) {
        dictionary = field;
      } else if (tag == MODULE) {
        module =
            StoredPayload.read(new ByteInput(ByteBuffer.wrap(field), new Place("stored module")));
      }
    }
    if (!EncodingTree.isName(name)) {
      throw new CorruptDataException(PLACE, "its decoder name is malformed");
    }
    return new HeadPage(
            hash, name, type, rows, pages, largestPage, tree, module, in.readBytes(in.remaining()))
        .withDeclaredDictionary(dictionary);
  }

  private static ColumnType readType(ByteInput in) throws CorruptDataException {
    int physical = in.readVarint("its type", Integer.MAX_VALUE);
    int width = in.readVarint("its width", Integer.MAX_VALUE);
    int repetition = in.readVarint("its repetition level", ColumnType.MAX_LEVEL);
    int definition = in.readVarint("its definition level", ColumnType.MAX_LEVEL);
    try {
      return new ColumnType(PhysicalType.withId(physical), width, repetition, definition);
    } catch (IllegalArgumentException e) {
      throw new CorruptDataException(PLACE, "its type is invalid: " + e.getMessage(), e);
    }
  }

  /** The page body, with the module in it if one is given. */
  public byte[] toBytes(@Nullable DecoderModule include) {
    return toBytes(include, false);
  }

  /**
   * The same with an odd length, as files hold it. Other Parquet readers then refuse it as a
   * dictionary of numbers. One that accepts it, Polars, aborts its process at the next page.
   */
  public byte[] toOddBytes(@Nullable DecoderModule include) {
    byte[] plain = toBytes(include, false);
    return plain.length % 2 == 1 ? plain : toBytes(include, true);
  }

  private byte[] toBytes(@Nullable DecoderModule include, boolean padded) {
    var out = new ByteOutput().writeByte(VERSION).writeVarint(0).write(decoderHash.bytes());
    out.writeVarint(type.physical().id()).writeVarint(type.width());
    out.writeVarint(type.maxRepetition()).writeVarint(type.maxDefinition());
    out.writeVarint(rowCount).writeVarint(pageCount);
    writeField(out, NAME, decoderName.getBytes(US_ASCII));
    writeField(out, TREE, tree.getBytes(US_ASCII));
    writeField(out, LARGEST_PAGE, new ByteOutput().writeVarint(largestPageBytes).toArray());
    if (declaredDictionary != null) {
      writeField(out, DECLARED_DICTIONARY, declaredDictionary);
    }
    if (include != null) {
      if (!include.hash().equals(decoderHash)) {
        throw new IllegalArgumentException(include + " is not this chunk's decoder");
      }
      writeField(out, MODULE, include.storedBytes());
    }
    if (padded) {
      writeField(out, PADDING, new byte[1]);
    }
    return out.writeVarint(END).write(payload).toArray();
  }

  private static void writeField(ByteOutput out, int tag, byte[] content) {
    out.writeVarint(tag).writeVarint(content.length).write(content);
  }

  public DecoderHash decoderHash() {
    return decoderHash;
  }

  public String decoderName() {
    return decoderName;
  }

  public ColumnType type() {
    return type;
  }

  public long rowCount() {
    return rowCount;
  }

  public int pageCount() {
    return pageCount;
  }

  /** The decoded size of the chunk's largest page, or 0 if unknown. A hint that nothing checks. */
  public int largestPageBytes() {
    return largestPageBytes;
  }

  public EncodingTree encodingTree() throws CorruptDataException {
    return EncodingTree.parse(tree);
  }

  /** A field that the file format defines, and that no decoder sees. It must not be changed. */
  public byte @Nullable [] declaredDictionary() {
    return declaredDictionary;
  }

  public HeadPage withDeclaredDictionary(byte @Nullable [] field) {
    var changed =
        new HeadPage(
            decoderHash,
            decoderName,
            type,
            rowCount,
            pageCount,
            largestPageBytes,
            tree,
            module,
            payload);
    changed.declaredDictionary = field;
    return changed;
  }

  public boolean hasModule() {
    return module != null;
  }

  /** The module, checked against its hash, or null if another chunk holds it. */
  public @Nullable DecoderModule module() throws CorruptDataException {
    if (module == null) {
      return null;
    }
    long limit =
        Math.min(
            MAX_MODULE_BYTES,
            Math.max(
                Limit.MODULE_BYTES.defaultValue(),
                MAX_MODULE_EXPANSION * module.content().remaining()));
    if (module.size() > limit) {
      throw new CorruptDataException(
          PLACE, "the stored module has " + module.size() + " bytes; the limit is " + limit);
    }
    byte[] bytes = new byte[module.size()];
    module.expandTo(bytes, 0);
    DecoderModule found = DecoderModule.of(decoderName, bytes);
    if (!found.hash().equals(decoderHash)) {
      throw new CorruptDataException(
          PLACE, "the stored module's hash is " + found.hash() + ", not " + decoderHash);
    }
    return found;
  }

  StoredPayload payload() throws InlayException {
    return StoredPayload.read(new ByteInput(ByteBuffer.wrap(payload), PLACE));
  }
}
