package dev.inlay.pages.chunk;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.util.Native;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Expands Zstandard frames with contexts that all readers share. Thread-safe. */
public final class Zstandard {
  /** Making a context takes longer than expanding a small page. */
  private static final BlockingQueue<ZstdDecompressCtx> IDLE = new ArrayBlockingQueue<>(16);

  private Zstandard() {}

  /** Loads the native library, unless that has been done. */
  static void prepare() {
    Native.load();
  }

  /**
   * Returns how many bytes came out.
   *
   * @throws com.github.luben.zstd.ZstdException if the frames are invalid or need more room
   */
  public static int expand(byte[] frames, int from, int length, byte[] target, int at, int room) {
    ZstdDecompressCtx idle = IDLE.poll();
    ZstdDecompressCtx context = idle != null ? idle : new ZstdDecompressCtx();
    try {
      return context.decompressByteArray(target, at, room, frames, from, length);
    } finally {
      if (!IDLE.offer(context)) {
        context.close();
      }
    }
  }
}
