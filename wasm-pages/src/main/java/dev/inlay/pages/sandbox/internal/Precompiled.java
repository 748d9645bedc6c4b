package dev.inlay.pages.sandbox.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.shaded.chicory.runtime.Memory;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The built-in decoders of this release and of earlier ones. The build checks and compiles them,
 * and keeps the results in this jar under each module's hash, which spares a new JVM the time that
 * it takes.
 */
public final class Precompiled {
  /** The modules' hashes in hexadecimal, one on each line, with today's cascade first. */
  private static final String HASHES = "built-in.sha256";

  private Precompiled() {}

  /**
   * Run by the build, with the folders of this release's modules, of released ones and of compiled
   * classes.
   */
  public static void main(String[] arguments) throws IOException {
    var modules = new LinkedHashSet<>(List.of(Path.of(arguments[0], "cascade.wasm")));
    for (String source : List.of(arguments[0], arguments[1])) {
      try (Stream<Path> files = Files.list(Path.of(source))) {
        files.filter(file -> file.toString().endsWith(".wasm")).sorted().forEach(modules::add);
      }
    }
    Path folder = Path.of(arguments[2], Precompiled.class.getPackageName().split("\\.", -1));
    var hashes = new ArrayList<String>();
    for (Path path : modules) {
      DecoderModule module = DecoderModule.of("built-in", Files.readAllBytes(path));
      write(module, folder.resolve(resource(module.hash())));
      hashes.add(module.hash().hex());
    }
    Files.write(folder.resolve(HASHES), hashes);
  }

  private static void write(DecoderModule module, Path target) throws IOException {
    ModuleScanner.Result scanned = ModuleScanner.scan(module.bytes(), SandboxLimits.DEFAULT);
    Map<String, byte[]> classes = ModuleCompiler.compile(scanned.metered());
    try (var out = new DataOutputStream(Files.newOutputStream(target))) {
      out.writeInt(scanned.outline().length);
      out.write(scanned.outline());
      out.writeInt(scanned.measures().size());
      for (Map.Entry<Limit, Long> measure : scanned.measures().entrySet()) {
        out.writeUTF(measure.getKey().name());
        out.writeLong(measure.getValue());
      }
      out.writeInt(classes.size());
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        out.writeUTF(entry.getKey());
        out.writeInt(entry.getValue().length);
        out.write(entry.getValue());
      }
    }
  }

  public static boolean isBuiltIn(DecoderHash hash) {
    return Known.ALL.contains(hash);
  }

  /** Loaded on first use, which the build never comes to. */
  private static final class Known {
    static final List<DecoderHash> ALL = read();

    private static List<DecoderHash> read() {
      try (InputStream in = Precompiled.class.getResourceAsStream(HASHES)) {
        byte[] text = Objects.requireNonNull(in, HASHES).readAllBytes();
        return new String(text, US_ASCII).lines().map(DecoderHash::parse).toList();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Loads and links today's cascade decoder, unless that has been done. */
  public static void prepare() throws IOException {
    if (Newest.DECODER != null) {
      SandboxLimits limits = SandboxLimits.DEFAULT;
      WorkTab tab = new WorkAccount(limits, 0, true).open();
      DecoderInstance.start(Newest.DECODER, limits, new MemoryBudget(limits), false, tab).close();
    }
  }

  private static final class Newest {
    static final @Nullable CompiledDecoder DECODER = load(Known.ALL.get(0));
  }

  static @Nullable CompiledDecoder find(DecoderHash hash) {
    return hash.equals(Known.ALL.get(0)) ? Newest.DECODER : load(hash);
  }

  private static @Nullable CompiledDecoder load(DecoderHash hash) {
    try (InputStream stream = Precompiled.class.getResourceAsStream(resource(hash))) {
      if (stream == null) {
        return null;
      }
      var in = new DataInputStream(stream);
      byte[] outline = in.readNBytes(in.readInt());
      var measures = new EnumMap<Limit, Long>(Limit.class);
      for (int left = in.readInt(); left > 0; left--) {
        measures.put(Limit.valueOf(in.readUTF()), in.readLong());
      }
      var classes = new TreeMap<String, byte[]>();
      for (int left = in.readInt(); left > 0; left--) {
        classes.put(in.readUTF(), in.readNBytes(in.readInt()));
      }
      return new CompiledDecoder(outline, measures, classes);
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
