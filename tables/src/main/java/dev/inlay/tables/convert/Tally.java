package dev.inlay.tables.convert;

import dev.inlay.tables.files.Location;

/** Passes a run's events on, and notes whether any file failed. */
final class Tally implements TreeListener {
  private final TreeListener listener;
  private volatile boolean failed;

  Tally(TreeListener listener) {
    this.listener = listener;
  }

  boolean allSucceeded() {
    return !failed;
  }

  @Override
  public void advanced(long bytes, long totalBytes) {
    listener.advanced(bytes, totalBytes);
  }

  @Override
  public void converted(ConvertedFile file) {
    listener.converted(file);
  }

  @Override
  public void upToDate(Location output) {
    listener.upToDate(output);
  }

  @Override
  public void failed(Location input, Throwable failure) {
    failed = true;
    listener.failed(input, failure);
  }
}
