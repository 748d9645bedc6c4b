package dev.inlay.parquet.foreign;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;

/** A sidecar's original is not the file that was wrapped. Wrapping it again mends that. */
public final class OriginalChangedException extends InlayException {
  private static final long serialVersionUID = 1;

  public OriginalChangedException(Place sidecar, String problem) {
    super(sidecar, problem);
  }
}
