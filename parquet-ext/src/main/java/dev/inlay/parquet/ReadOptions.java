package dev.inlay.parquet;

import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.util.ArrayList;
import java.util.List;

/** How a file is read. Immutable: each {@code with} method returns a changed copy. */
public final class ReadOptions {
  /** Any decoder, under the default limits, with fallback to a dual file's standard pages. */
  public static final ReadOptions DEFAULT =
      new ReadOptions(
          DecoderPolicy.any(), SandboxLimits.DEFAULT, false, List.of(), true, Copy.EMBEDDED);

  /** One of the two copies that a dual file has of a column. */
  public enum Copy {
    EMBEDDED,
    STANDARD
  }

  private final DecoderPolicy policy;
  private final SandboxLimits limits;
  private final boolean strict;
  private final List<DecoderModule> decoders;
  private final boolean optionalExports;
  private final Copy copy;

  private ReadOptions(
      DecoderPolicy policy,
      SandboxLimits limits,
      boolean strict,
      List<DecoderModule> decoders,
      boolean optionalExports,
      Copy copy) {
    this.policy = policy;
    this.limits = limits;
    this.strict = strict;
    this.decoders = List.copyOf(decoders);
    this.optionalExports = optionalExports;
    this.copy = copy;
  }

  /** Which decoders may run. */
  public ReadOptions withPolicy(DecoderPolicy policy) {
    return new ReadOptions(policy, limits, strict, decoders, optionalExports, copy);
  }

  public ReadOptions withLimits(SandboxLimits limits) {
    return new ReadOptions(policy, limits, strict, decoders, optionalExports, copy);
  }

  /** If strict, what would make a dual file fall back to its standard pages is an error. */
  public ReadOptions withStrict(boolean strict) {
    return new ReadOptions(policy, limits, strict, decoders, optionalExports, copy);
  }

  /** Adds a decoder that a rewritten file may have lost. The policy and limits apply to it too. */
  public ReadOptions withDecoder(DecoderModule decoder) {
    var more = new ArrayList<>(decoders);
    more.add(decoder);
    return new ReadOptions(policy, limits, strict, more, optionalExports, copy);
  }

  /** If false, decoders only decode, and filters and row selection are done outside them. */
  public ReadOptions withOptionalExports(boolean optionalExports) {
    return new ReadOptions(policy, limits, strict, decoders, optionalExports, copy);
  }

  /** Which copy to read of the columns that have two. */
  public ReadOptions withCopy(Copy copy) {
    return new ReadOptions(policy, limits, strict, decoders, optionalExports, copy);
  }

  public DecoderPolicy policy() {
    return policy;
  }

  public SandboxLimits limits() {
    return limits;
  }

  public boolean strict() {
    return strict;
  }

  public List<DecoderModule> decoders() {
    return decoders;
  }

  public boolean optionalExports() {
    return optionalExports;
  }

  public Copy copy() {
    return copy;
  }
}
