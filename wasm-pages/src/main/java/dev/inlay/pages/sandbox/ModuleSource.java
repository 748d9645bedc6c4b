package dev.inlay.pages.sandbox;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds a module that is not compiled yet, usually in the file that names it. */
@FunctionalInterface
public interface ModuleSource {
  /** Returns null if there is no such module. */
  @Nullable DecoderModule find(DecoderHash hash) throws IOException;
}
