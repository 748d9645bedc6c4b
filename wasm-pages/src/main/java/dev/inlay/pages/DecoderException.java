package dev.inlay.pages;

import org.jspecify.annotations.Nullable;

/** A decoder is missing, was refused, passed a limit, failed or gave invalid output. */
public final class DecoderException extends InlayException {
  private static final long serialVersionUID = 1;

  public DecoderException(String message) {
    super(message);
  }

  public DecoderException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
