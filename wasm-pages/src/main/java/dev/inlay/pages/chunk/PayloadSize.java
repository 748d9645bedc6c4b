package dev.inlay.pages.chunk;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.internal.ByteInput;
import java.nio.ByteBuffer;

/** What a data page's payload takes in the file and for its decoder; the same unless compressed. */
public record PayloadSize(int stored, int expanded) {
  public static PayloadSize of(ByteBuffer body) throws InlayException {
    var in = new ByteInput(body, PageEnvelope.PLACE);
    PageEnvelope.read(in);
    StoredPayload payload = StoredPayload.read(in);
    return new PayloadSize(payload.content().remaining(), payload.size());
  }
}
