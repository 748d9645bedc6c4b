package dev.inlay.tables.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A file that appears whole on {@link #commit}, or not at all. */
public interface StagedOutput extends Closeable {
  /** Before {@link #open}: closes the output to whoever cannot read this file, as far as it can. */
  void asPrivateAs(Location input) throws IOException;

  /** Called once. */
  OutputStream open() throws IOException;

  /** Says that the commit will take a while, so what has been written should not stay in memory. */
  default void park() throws IOException {}

  /** Gives the file its name, and returns its {@link Location#version}. */
  @Nullable String commit() throws IOException;

  /** Discards the file unless it was committed. Any thread may call this. */
  @Override
  void close() throws IOException;
}
