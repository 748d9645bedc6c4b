package dev.inlay.benchmarks.kernels;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import java.util.Arrays;
import java.util.List;

/** The built-in decoder's C, compiled for this machine. Its memory lasts as long as the JVM. */
public final class NativeDecoder {
  /** The system property that holds the library's path. */
  public static final String LIBRARY = "inlay.native.decoder";

  private final long call;

  NativeDecoder(Encoding encoding, ColumnVector page) {
    System.load(System.getProperty(LIBRARY));
    ChunkEncoder encoder = encoding.newEncoder(page.type(), List.of(page));
    byte[] payload = encoder.encodePage(page).bytes();
    call =
        open(
            page.type().physical().id(),
            page.type().width(),
            encoder.finishHead().bytes(),
            payload,
            page.rowCount(),
            page.dataLength());
  }

  /** Decodes the page and returns the decoder's status. */
  int decode() {
    return decodePage(call);
  }

  boolean gives(ColumnVector page) {
    byte[] expected =
        Arrays.copyOfRange(page.data(), page.dataOffset(), page.dataOffset() + page.dataLength());
    return call != 0 && decode() == 0 && Arrays.equals(values(call), expected);
  }

  private static native long open(
      int physicalType, int width, byte[] head, byte[] page, int rows, int valueBytes);

  private static native int decodePage(long call);

  private static native byte[] values(long call);
}
