package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * The header of a standard or an embedded page, checked for sense.
 *
 * <p>No CRC covers a header, so a reader also checks that all pages of a chunk agree on {@code
 * embedded}, and that {@link #valueCount} equals the slot count in an opaque page's envelope.
 *
 * @param header the Thrift structure; an embedded page's encoding reads as PLAIN there
 * @param embedded whether the page carries the private encoding id
 */
public record PageFrame(PageHeader header, boolean embedded, int headerLength) {
  /** The private encoding id of head pages and opaque pages. */
  public static final int EMBEDDED_ENCODING = 18764;

  private static final int DATA_HEADER_FIELD = 5;
  private static final int DICTIONARY_HEADER_FIELD = 7;
  private static final int DATA_V2_HEADER_FIELD = 8;

  /** Parses the header at the buffer's position, and moves the position to the page's body. */
  public static PageFrame parse(ByteBuffer bytes) throws InlayException {
    int start = bytes.position();
    PageHeader opaque = OpaqueHeader.read(bytes);
    if (opaque != null) {
      return new PageFrame(opaque, true, bytes.position() - start);
    }
    var input = new HeaderInput(bytes);
    PageHeader header = Thrift.read(new PageHeader(), input);
    if (input.need != null) {
      throw NewerFormatException.ofParquet(Places.PAGE, input.need);
    }
    var frame = new PageFrame(header, input.embedded, bytes.position() - start);
    frame.check();
    return frame;
  }

  /** Like {@link #parse}, but gives null and keeps the position if the header is not all there. */
  public static @Nullable PageFrame parseIfWhole(ByteBuffer bytes) throws InlayException {
    int start = bytes.position();
    try {
      return parse(bytes);
    } catch (CorruptDataException e) {
      if (e.getCause() instanceof TTransportException) {
        bytes.position(start);
        return null;
      }
      throw e;
    }
  }

  private void check() throws CorruptDataException {
    require(bodyLength() >= 0 && header.uncompressed_page_size >= 0, "has a negative size");
    require(
        switch (header.type) {
          case DATA_PAGE -> header.isSetData_page_header();
          case DATA_PAGE_V2 -> header.isSetData_page_header_v2();
          case DICTIONARY_PAGE -> header.isSetDictionary_page_header();
          case INDEX_PAGE -> true;
        },
        "lacks the fields of its type");
    require(valueCount() >= 0, "has a negative value count");
    if (embedded) {
      require(isDictionary() || header.type == PageType.DATA_PAGE, "has the wrong type");
      require(header.isSetCrc(), "lacks the CRC that an embedded page must have");
      require(header.uncompressed_page_size == bodyLength(), "gives two different sizes");
    }
  }

  private static void require(boolean sound, String fault) throws CorruptDataException {
    if (!sound) {
      throw new CorruptDataException(Places.PAGE, "the page header " + fault);
    }
  }

  /** Whether this is a dictionary page or, if embedded, a head page. */
  public boolean isDictionary() {
    return header.type == PageType.DICTIONARY_PAGE;
  }

  /** Whether the page holds rows. */
  public boolean isData() {
    return header.type == PageType.DATA_PAGE || header.type == PageType.DATA_PAGE_V2;
  }

  /** The slots of a data page, or the entries of a standard dictionary. */
  public int valueCount() {
    return switch (header.type) {
      case DATA_PAGE -> header.data_page_header.num_values;
      case DATA_PAGE_V2 -> header.data_page_header_v2.num_values;
      case DICTIONARY_PAGE -> header.dictionary_page_header.num_values;
      case INDEX_PAGE -> 0;
    };
  }

  /** The stored length of the body. */
  public int bodyLength() {
    return header.compressed_page_size;
  }

  /** Header and body together. */
  public long length() {
    return (long) headerLength + bodyLength();
  }

  /** Slices the body at the buffer's position, checks its CRC if it has one, and moves past it. */
  public ByteBuffer body(ByteBuffer bytes) throws CorruptDataException {
    if (bodyLength() > bytes.remaining()) {
      throw new CorruptDataException(
          Places.PAGE,
          "the page declares " + bodyLength() + " bytes, but " + bytes.remaining() + " are left");
    }
    ByteBuffer body = bytes.slice(bytes.position(), bodyLength());
    if (header.isSetCrc()) {
      Checksums.check(body, header.crc, "the page");
    }
    bytes.position(bytes.position() + bodyLength());
    return body;
  }

  /** The header that goes before a head page's body. */
  public static byte[] headPageHeader(byte[] body) {
    return embeddedHeader(PageType.DICTIONARY_PAGE, body, 1);
  }

  /** The header that goes before an opaque page's body. */
  public static byte[] opaquePageHeader(byte[] body, int slotCount) {
    return embeddedHeader(PageType.DATA_PAGE, body, slotCount);
  }

  // Field by field, since the generated classes cannot hold an encoding id that they do not know.
  private static byte[] embeddedHeader(PageType type, byte[] body, int valueCount) {
    int crc = Checksums.crc(ByteBuffer.wrap(body));
    boolean head = type == PageType.DICTIONARY_PAGE;
    int levels = Encoding.RLE.getValue();
    return Thrift.toBytes(
        out -> {
          beginWith(out, type.getValue(), body.length, body.length, crc);
          short field = (short) (head ? DICTIONARY_HEADER_FIELD : DATA_HEADER_FIELD);
          out.writeFieldBegin(new TField("", Thrift.STRUCT, field));
          if (head) {
            beginWith(out, valueCount, EMBEDDED_ENCODING);
          } else {
            beginWith(out, valueCount, EMBEDDED_ENCODING, levels, levels);
          }
          for (int open = 2; open > 0; open--) {
            out.writeFieldStop();
            out.writeStructEnd();
          }
        });
  }

  /** Opens a structure whose fields 1, 2, ... are these integers. */
  private static void beginWith(TProtocol out, int... fields) throws TException {
    out.writeStructBegin(new TStruct());
    for (int i = 0; i < fields.length; i++) {
      out.writeFieldBegin(new TField("", Thrift.I32, (short) (i + 1)));
      out.writeI32(fields[i]);
    }
  }

  /**
   * Notes the private encoding id and newer ids, and shows the generated classes 0 in their place.
   */
  private static final class HeaderInput extends ThriftInput {
    private boolean embedded;
    private @Nullable String need;

    HeaderInput(ByteBuffer bytes) {
      super(bytes);
    }

    @Override
    public int readI32() throws TException {
      int value = super.readI32();
      int inner = depth() == 2 ? field(2) : 0;
      boolean ofValues =
          switch (field(1)) {
            case DATA_HEADER_FIELD, DICTIONARY_HEADER_FIELD -> inner == 2;
            case DATA_V2_HEADER_FIELD -> inner == 4;
            default -> false;
          };
      boolean ofLevels = field(1) == DATA_HEADER_FIELD && (inner == 3 || inner == 4);
      if (ofValues && value == EMBEDDED_ENCODING) {
        embedded = true;
        return 0;
      }
      String newer =
          ofValues || ofLevels
              ? NewerIds.encoding(value)
              : depth() == 1 && field(1) == 1 ? NewerIds.pageType(value) : null;
      need = need == null ? newer : need;
      return newer == null ? value : 0;
    }
  }
}
