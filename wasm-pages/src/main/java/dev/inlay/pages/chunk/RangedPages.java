package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.Goal;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.PayloadCompression;
import dev.inlay.pages.sandbox.DecoderModule;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Page bodies that hold a list of ranges, for a {@link RangeSource}, in place of their bytes. */
public final class RangedPages {
  /** The most that a page's ranges may expand to. */
  public static final int MAX_SIZE = StoredPayload.MAX_SIZE;

  private static final int FORM = 2;
  private static final int MAX_LIST_BYTES = 16 << 20;

  private RangedPages() {}

  /** The head page of such a chunk. {@code head} is for the decoder. */
  public static HeadPage head(
      DecoderModule module, ColumnType type, long rows, int pages, int largestPage, byte[] head) {
    var payload = new ByteOutput();
    PayloadCompression.writePayload(payload, head, new int[0], Goal.SPEED);
    return new HeadPage(
        module.hash(),
        module.name(),
        type,
        rows,
        pages,
        largestPage,
        module.name(),
        null,
        payload.toArray());
  }

  public static byte[] body(PageEnvelope counts, byte[] list) {
    var body = new ByteOutput();
    counts.write(body);
    PayloadCompression.writePayload(body.writeByte(FORM), list, new int[0], Goal.SPEED);
    return body.toArray();
  }

  /** A body's list, or null if the page holds its own bytes. */
  public static byte @Nullable [] listOf(ByteBuffer body) throws InlayException {
    var in = new ByteInput(body, PageEnvelope.PLACE);
    PageEnvelope.read(in);
    return readList(in);
  }

  /** Takes the rest of the input if it is a list, and otherwise nothing. */
  static byte @Nullable [] readList(ByteInput in) throws InlayException {
    if (in.peekByte() != FORM) {
      return null;
    }
    in.readByte();
    StoredPayload stored = StoredPayload.read(in);
    if (stored.size() > MAX_LIST_BYTES) {
      throw new InlayException(
          PageEnvelope.PLACE,
          "its list of ranges takes " + stored.size() + " bytes; the limit is " + MAX_LIST_BYTES);
    }
    byte[] list = new byte[stored.size()];
    stored.expandTo(list, 0);
    return list;
  }
}
