package dev.inlay.pages.chunk;

import com.github.luben.zstd.Zstd;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.internal.ByteInput;
import java.nio.ByteBuffer;

/** The compressed sections of a data page's payload: what they take, and what they expand to. */
public record PayloadSize(long compressed, long expanded) {
  /** Takes the body of a page that has been decoded. */
  public static PayloadSize of(byte[] body) throws InlayException {
    var in = new ByteInput(ByteBuffer.wrap(body), PageEnvelope.PLACE);
    PageEnvelope.read(in);
    StoredPayload payload = StoredPayload.read(in);
    long compressed = 0;
    long expanded = 0;
    int at = body.length - payload.content().remaining();
    while (payload.compressed() && at < body.length) {
      int frame = (int) Zstd.findFrameCompressedSize(body, at, body.length - at);
      // The frames of sections that were left alone do not state their size.
      long content = Zstd.getFrameContentSize(body, at, frame);
      if (content > 0) {
        compressed += frame;
        expanded += content;
      }
      at += frame;
    }
    return new PayloadSize(compressed, expanded);
  }
}
