package dev.inlay.pages.sandbox.internal;

import com.dylibso.chicory.runtime.Memory;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Classes that the build compiled from the built-in module, kept in this jar under the module's
 * hash. They are what {@link ModuleCompiler} would make, and spare a new JVM the time that it
 * takes.
 */
public final class Precompiled {
  private Precompiled() {}

  /** Run by the build, with a module and the folder of compiled classes. */
  public static void main(String[] arguments) throws IOException {
    DecoderModule module = DecoderModule.of("built-in", Files.readAllBytes(Path.of(arguments[0])));
    Map<String, byte[]> classes =
        ModuleCompiler.compile(ModuleScanner.scan(module.bytes(), SandboxLimits.DEFAULT).metered());
    Path folder = Path.of(arguments[1], Precompiled.class.getPackageName().split("\\.", -1));
    try (var out =
        new DataOutputStream(Files.newOutputStream(folder.resolve(resource(module.hash()))))) {
      out.writeInt(classes.size());
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        out.writeUTF(entry.getKey());
        out.writeInt(entry.getValue().length);
        out.write(entry.getValue());
      }
    }
  }

  static @Nullable Map<String, byte[]> find(DecoderHash hash) {
    try (InputStream stream = Precompiled.class.getResourceAsStream(resource(hash))) {
      if (stream == null) {
        return null;
      }
      var in = new DataInputStream(stream);
      var classes = new TreeMap<String, byte[]>();
      for (int left = in.readInt(); left > 0; left--) {
        classes.put(in.readUTF(), in.readNBytes(in.readInt()));
      }
      return classes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The classes name this package and Chicory's, so a jar that relocates either must not find them.
   */
  private static String resource(DecoderHash hash) {
    return hash.hex()
        + "-"
        + Integer.toHexString((FlatMemory.class.getName() + Memory.class.getName()).hashCode())
        + ".compiled";
  }
}
