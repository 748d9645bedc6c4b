package dev.inlay.tables.convert;

/** What a rerun does with the outputs of earlier runs whose inputs are gone. */
public enum OrphanPolicy {
  /** Throws {@link OrphanedOutputsException} before anything is written. */
  STOP,
  /**
   * Deletes them once every input has been converted. Until then, readers of their folders fail
   * instead of returning a renamed input's rows twice. If one has changed since it was written, the
   * run stops as with {@link #STOP}.
   */
  DELETE,
  /** Keeps them for good: later runs neither stop for them nor delete them. */
  KEEP
}
