package dev.inlay.pages.chunk;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.ModuleSource;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.pages.sandbox.internal.CompiledDecoder;
import dev.inlay.pages.sandbox.internal.DecoderCache;
import dev.inlay.pages.sandbox.internal.MemoryBudget;
import dev.inlay.pages.sandbox.internal.Precompiled;
import dev.inlay.pages.sandbox.internal.WorkAccount;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The decoders of one open file, with the limits that span the file. Safe for many threads. */
public final class FileDecoders {
  private static final Place PLACE = new Place("module");

  private final SandboxLimits limits;
  private final DecoderPolicy policy;
  private final ModuleSource source;
  private final MemoryBudget budget;
  private final WorkAccount builtInWork;
  private final WorkAccount otherWork;
  private final ReentrantLock lock = new ReentrantLock();
  private final Map<DecoderHash, CompiledDecoder> compiled = new HashMap<>();
  private final Map<DecoderHash, DecoderException> refused = new HashMap<>();
  private final Map<DecoderHash, Optional<InlayException>> notFound = new HashMap<>();

  /** Takes the file's length, which its grant of work grows with. */
  public FileDecoders(
      SandboxLimits limits, DecoderPolicy policy, ModuleSource source, long storedBytes) {
    this.limits = limits;
    this.policy = policy;
    this.source = source;
    this.budget = new MemoryBudget(limits);
    this.builtInWork = new WorkAccount(limits, storedBytes, true);
    this.otherWork = new WorkAccount(limits, storedBytes, false);
  }

  /** Runs one known module under the default limits, with only the fixed grant of work. */
  public static FileDecoders of(DecoderModule module) {
    return of(module, 0);
  }

  /** The same with the grant of a file of so many bytes. */
  public static FileDecoders of(DecoderModule module, long storedBytes) {
    return new FileDecoders(
        SandboxLimits.DEFAULT, DecoderPolicy.any(), hash -> module, storedBytes);
  }

  /**
   * Loads the built-in decoder's code and Zstandard's now, which takes a new JVM some 100 ms. A
   * program that is about to read can call this on another thread. It changes no result.
   */
  public static void preload() throws IOException {
    Zstandard.prepare();
    Precompiled.prepare();
  }

  /** A sandbox for one thread. It takes no memory until a chunk is opened in it. */
  public Sandbox newSandbox() {
    return new Sandbox(this, limits, budget);
  }

  /**
   * Starts counting one scan's work on one chunk. It takes the place of what earlier scans did
   * there, so a file can be read any number of times.
   */
  public ChunkWork startRead(int rowGroup, int column, DecoderHash decoder) {
    return new ChunkWork(account(decoder).open(((long) rowGroup << Integer.SIZE) + column));
  }

  WorkAccount account(DecoderHash decoder) {
    return Precompiled.isBuiltIn(decoder) ? builtInWork : otherWork;
  }

  /** Looks among the compiled modules, then in {@code nearby}, then in the file's source. */
  CompiledDecoder resolve(DecoderHash hash, ModuleSource nearby) throws IOException {
    if (!policy.allows(hash)) {
      throw new DecoderException(PLACE, "refused: the decoder policy does not allow it");
    }
    lock.lock();
    try {
      CompiledDecoder decoder = compiled.get(hash);
      if (decoder != null) {
        return decoder;
      }
      DecoderException earlier = refused.get(hash);
      if (earlier == null) {
        limits.check(
            Limit.DECODERS,
            compiled.size()
                + refused.size()
                + notFound.size()
                + (notFound.containsKey(hash) ? 0L : 1L));
        try {
          decoder = load(hash, nearby);
        } catch (DecoderException e) {
          earlier = e;
          refused.put(hash, e);
        }
      }
      if (earlier != null) {
        throw new DecoderException(PLACE, "refused: " + earlier.problem(), earlier);
      }
      if (decoder == null) {
        throw new DecoderException(
            PLACE, "missing: the file does not hold this module; supply it to the reader");
      }
      compiled.put(hash, decoder);
      notFound.remove(hash);
      return decoder;
    } finally {
      lock.unlock();
    }
  }

  private @Nullable CompiledDecoder load(DecoderHash hash, ModuleSource nearby) throws IOException {
    CompiledDecoder cached = DecoderCache.find(hash);
    if (cached != null) {
      cached.admit(limits, account(hash).open());
      return cached;
    }
    DecoderModule module = nearby.find(hash);
    if (module == null) {
      module = search(hash);
    }
    return module == null || !module.hash().equals(hash)
        ? null
        : DecoderCache.compile(module, limits, account(hash).open());
  }

  /** A search may read the whole file, so one that fails is not made again for each chunk. */
  private @Nullable DecoderModule search(DecoderHash hash) throws IOException {
    Optional<InlayException> earlier = notFound.get(hash);
    if (earlier == null) {
      try {
        DecoderModule module = source.find(hash);
        if (module != null) {
          return module;
        }
        earlier = Optional.empty();
      } catch (CorruptDataException e) {
        earlier = Optional.of(e);
      }
      notFound.put(hash, earlier);
    }
    if (earlier.isPresent()) {
      throw new CorruptDataException(
          PLACE, String.valueOf(earlier.get().getMessage()), earlier.get());
    }
    return null;
  }
}
