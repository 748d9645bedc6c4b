package dev.inlay.parquet.internal.read;

import dev.inlay.pages.InlayException;
import java.io.IOException;

/** Carries a fault, with the chunk that has it, to the place that decides whether to fall back. */
public final class ChunkFault extends IOException {
  private static final long serialVersionUID = 1;

  private final transient Chunk chunk;
  private final InlayException fault;

  ChunkFault(Chunk chunk, InlayException fault) {
    super(fault);
    this.chunk = chunk;
    this.fault = fault;
  }

  Chunk chunk() {
    return chunk;
  }

  InlayException fault() {
    return fault;
  }
}
