package dev.inlay.benchmarks.harness;

import java.math.BigDecimal;

/** A bound that a measured ratio should keep. */
public record Target(double bound, boolean isMinimum) {
  public static Target atLeast(double bound) {
    return new Target(bound, true);
  }

  public static Target atMost(double bound) {
    return new Target(bound, false);
  }

  String verdict(double measured) {
    if (Double.isNaN(measured)) {
      return "not run";
    }
    return (isMinimum ? measured >= bound : measured <= bound) ? "met" : "**missed**";
  }

  @Override
  public String toString() {
    return (isMinimum ? "at least " : "at most ")
        + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }
}
