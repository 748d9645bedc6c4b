package dev.inlay.pages.sandbox.internal;

/** Unwinds a running decoder that passed a limit. It never leaves this package. */
final class Trap extends RuntimeException {
  private static final long serialVersionUID = 1;

  Trap(String reason) {
    super(reason, null, false, false);
  }
}
