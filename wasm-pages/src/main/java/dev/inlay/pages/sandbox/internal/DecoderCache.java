package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The JVM's compiled decoders by hash. The least recently used go first. */
public final class DecoderCache {
  private static final int MAX_DECODERS = Integer.getInteger("inlay.cache.decoders", 32);
  private static final long MAX_CLASS_BYTES = 32 << 20;
  private static final Map<DecoderHash, CompiledDecoder> CACHE =
      new LinkedHashMap<>(16, 0.75f, true);

  /** One module compiles at a time, which bounds the memory that compiling takes. */
  private static final ReentrantLock COMPILING = new ReentrantLock();

  private DecoderCache() {}

  public static @Nullable CompiledDecoder find(DecoderHash hash) {
    synchronized (CACHE) {
      return CACHE.get(hash);
    }
  }

  public static CompiledDecoder compile(DecoderModule module, SandboxLimits limits, WorkTab tab)
      throws DecoderException {
    COMPILING.lock();
    try {
      CompiledDecoder decoder = find(module.hash());
      if (decoder == null) {
        decoder = Precompiled.find(module.hash());
      }
      if (decoder != null) {
        decoder.admit(limits, tab);
      } else {
        ModuleScanner.Result scanned = ModuleScanner.scan(module.bytes(), limits);
        tab.charge(CompiledDecoder.compileCost(scanned.measures()));
        decoder =
            new CompiledDecoder(
                scanned.outline(), scanned.measures(), ModuleCompiler.compile(scanned.metered()));
      }
      add(module.hash(), decoder);
      return decoder;
    } finally {
      COMPILING.unlock();
    }
  }

  private static void add(DecoderHash hash, CompiledDecoder decoder) {
    synchronized (CACHE) {
      CACHE.put(hash, decoder);
      long total = 0;
      for (CompiledDecoder cached : CACHE.values()) {
        total += cached.classBytes();
      }
      Iterator<CompiledDecoder> oldest = CACHE.values().iterator();
      while (oldest.hasNext() && (CACHE.size() > MAX_DECODERS || total > MAX_CLASS_BYTES)) {
        total -= oldest.next().classBytes();
        oldest.remove();
      }
    }
  }
}
