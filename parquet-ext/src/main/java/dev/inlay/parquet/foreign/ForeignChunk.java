package dev.inlay.parquet.foreign;

import dev.inlay.pages.sandbox.DecoderModule;
import java.util.List;

/**
 * One leaf of one row group.
 *
 * @param head what the decoder gets as its {@code head}, such as where a field lies in a record
 */
public record ForeignChunk(DecoderModule decoder, byte[] head, List<ForeignPage> pages) {
  public ForeignChunk {
    pages = List.copyOf(pages);
  }
}
