package dev.inlay.pages.sandbox;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.internal.CompiledDecoder;
import dev.inlay.pages.sandbox.internal.DecoderCache;
import dev.inlay.pages.sandbox.internal.MemoryBudget;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The decoders of one open file, with the limits that span the file. Safe for many threads. */
public final class FileDecoders {
  private final SandboxLimits limits;
  private final DecoderPolicy policy;
  private final ModuleSource source;
  private final MemoryBudget budget;
  private final ReentrantLock lock = new ReentrantLock();
  private final Map<DecoderHash, CompiledDecoder> compiled = new HashMap<>();
  private final Map<DecoderHash, DecoderException> refused = new HashMap<>();

  public FileDecoders(SandboxLimits limits, DecoderPolicy policy, ModuleSource source) {
    this.limits = limits;
    this.policy = policy;
    this.source = source;
    this.budget = new MemoryBudget(limits);
  }

  /** Runs one known module under the default limits, as a writer does to check its pages. */
  public static FileDecoders of(DecoderModule module) {
    return new FileDecoders(SandboxLimits.DEFAULT, DecoderPolicy.any(), hash -> module);
  }

  /** A sandbox for one thread. It takes no memory until a chunk is opened in it. */
  public Sandbox newSandbox() {
    return new Sandbox(this, limits, budget);
  }

  /** Looks among the compiled modules, then in {@code nearby}, then in the file's source. */
  CompiledDecoder resolve(DecoderHash hash, ModuleSource nearby) throws IOException {
    if (!policy.allows(hash)) {
      throw new DecoderException("refused: the decoder policy does not allow it");
    }
    lock.lock();
    try {
      CompiledDecoder decoder = compiled.get(hash);
      if (decoder != null) {
        return decoder;
      }
      DecoderException earlier = refused.get(hash);
      if (earlier == null) {
        limits.check(Limit.DECODERS, compiled.size() + refused.size() + 1L);
        try {
          decoder = load(hash, nearby);
        } catch (DecoderException e) {
          earlier = e;
          refused.put(hash, e);
        }
      }
      if (earlier != null) {
        throw new DecoderException("refused: " + earlier.getMessage(), earlier);
      }
      if (decoder == null) {
        throw new DecoderException(
            "missing: the file does not hold this module; supply it to the reader");
      }
      compiled.put(hash, decoder);
      return decoder;
    } finally {
      lock.unlock();
    }
  }

  private @Nullable CompiledDecoder load(DecoderHash hash, ModuleSource nearby) throws IOException {
    CompiledDecoder cached = DecoderCache.find(hash);
    if (cached != null) {
      cached.check(limits);
      return cached;
    }
    DecoderModule module = nearby.find(hash);
    if (module == null) {
      module = source.find(hash);
    }
    return module == null || !module.hash().equals(hash)
        ? null
        : DecoderCache.compile(module, limits);
  }
}
