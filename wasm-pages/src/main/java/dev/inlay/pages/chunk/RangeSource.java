package dev.inlay.pages.chunk;

import java.io.IOException;

/** Fetches the pages whose bytes lie outside their chunk. The file format defines their lists. */
public interface RangeSource {
  /** Parses a page's list of ranges, and reads none of them yet. */
  Joined resolve(byte[] list) throws IOException;

  /** The bytes that a list stands for. */
  interface Joined {
    /** At most {@link RangedPages#MAX_SIZE}. */
    int size();

    /** What fetching and expanding cost, in the units of the decoder ABI. */
    long work();

    void copyTo(byte[] target, int offset) throws IOException;
  }
}
