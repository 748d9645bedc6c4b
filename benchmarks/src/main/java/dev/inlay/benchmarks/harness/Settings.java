package dev.inlay.benchmarks.harness;

import java.util.Set;

/**
 * How contests are run.
 *
 * @param only the contenders to run, or all of them if empty
 * @param rounds timed samples of each contender; 0 only prepares inputs and compares answers
 * @param warmUpSeconds how long each contender runs at least before the first sample
 * @param sampleSeconds how long one sample lasts at least; shorter work is repeated
 */
public record Settings(Set<String> only, int rounds, double warmUpSeconds, double sampleSeconds) {
  public boolean includes(String contender) {
    return only.isEmpty() || only.contains(contender);
  }
}
