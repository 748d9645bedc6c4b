package dev.inlay.tables.convert;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.WrapResult;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.parquet.foreign.Wrapper;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableLogs;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/**
 * Wraps and unwraps one file. The output appears whole or not at all, is never the input itself,
 * and is closed to whoever cannot read the input.
 */
public final class FileWrapper {
  private FileWrapper() {}

  /** Where a file's sidecar lies. */
  public static Location sidecarOf(Location original) {
    return Objects.requireNonNull(original.parent())
        .resolve(original.name() + WrapOptions.SIDECAR_SUFFIX);
  }

  /** A name without the extension that wrapping adds, if it has that. */
  public static Optional<String> originalName(String wrapped) {
    int length = wrapped.length() - WrapOptions.SIDECAR_SUFFIX.length();
    return wrapped.endsWith(WrapOptions.SIDECAR_SUFFIX) && length > 0
        ? Optional.of(wrapped.substring(0, length))
        : Optional.empty();
  }

  /** With {@link WrapOptions#beside}, the output must be {@link #sidecarOf} the input. */
  public static WrapResult wrap(
      ForeignImporter importer,
      Location input,
      Location output,
      WrapOptions options,
      boolean replace,
      DoubleConsumer progress)
      throws IOException {
    new TableLogs().requireNone(Objects.requireNonNull(output.parent()));
    var state = new InputState(input.pinned());
    try (Draft draft = begin(input, output, replace)) {
      WrapResult result =
          Wrapper.wrap(importer, state.file().inputFile(), draft, options, progress);
      state.requireUnchanged();
      draft.commit();
      return result;
    }
  }

  /** Returns the original's length. */
  public static long unwrap(Location input, Location output, boolean replace) throws IOException {
    try (Draft draft = begin(input, output, replace)) {
      long length = Wrapper.unwrap(input.inputFile(), draft);
      draft.commit();
      return length;
    }
  }

  private static Draft begin(Location input, Location output, boolean replace) throws IOException {
    FileConverter.requireApart(input, output);
    Draft draft = FileConverter.begin(output, replace);
    try {
      draft.asPrivateAs(List.of(input));
      return draft;
    } catch (IOException | RuntimeException e) {
      try (draft) {
        throw e;
      }
    }
  }

  /** Empty for other Parquet files. */
  public static Optional<WrappedOriginal> originalOf(Location file) throws IOException {
    try (InlayFile opened = file.open(ReadOptions.DEFAULT)) {
      return opened.original();
    }
  }

  /** Whether both exist, and the first is a wrapped file that gives back the second. */
  public static boolean wraps(Location wrapped, Location original) throws IOException {
    if (!wrapped.exists() || !original.exists()) {
      return false;
    }
    WrappedOriginal held;
    try {
      held = originalOf(wrapped).orElse(null);
    } catch (InlayException unreadable) {
      return false;
    }
    return held != null
        && held.length() == original.size()
        && held.sha256().equals(Hashes.of(original));
  }
}
