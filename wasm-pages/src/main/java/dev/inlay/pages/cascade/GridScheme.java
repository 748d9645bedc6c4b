package dev.inlay.pages.cascade;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Doubles that were computed as a whole number of steps from an origin, such as quantized
 * coordinates and scaled readings. A correction to each value's bits takes up whatever is left.
 */
enum GridScheme implements Scheme<Numbers> {
  INSTANCE;

  /** Fewer values lie on some grid by chance. */
  private static final int LEAST_DISTINCT = 16;

  /** A step must be this many times its own uncertainty. */
  private static final double LEAST_PRECISION = 1000;

  /** How many neighbours of the estimated step, on each side, are tried. */
  private static final int NEIGHBOURS = 3;

  /** How many steps below the least value an origin is looked for. */
  private static final int MOST_BELOW = 4096;

  private static final double NANOS = 0.5;
  private static final double CORRECTING_NANOS = 0.3;

  private record Grid(double origin, double step) {
    long steps(double value) {
      return (long) Math.rint((value - origin) / step);
    }

    /** The decoder's own arithmetic. */
    double at(long steps) {
      return (double) steps * step + origin;
    }

    boolean gives(double value) {
      return at(steps(value)) == value;
    }

    boolean givesAll(double[] values) {
      for (double value : values) {
        if (!gives(value)) {
          return false;
        }
      }
      return true;
    }

    int hits(double[] values) {
      int hits = 0;
      for (double value : values) {
        hits += gives(value) ? 1 : 0;
      }
      return hits;
    }
  }

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    return numbers.floats
        && numbers.wide
        && planner.mayCascade(this, numbers)
        && step(distinct(numbers)) > 0
        && !AlpScheme.fitsExactly(numbers);
  }

  @Override
  public @Nullable Node encode(Numbers numbers, Planner planner) {
    double[] sample = distinct(numbers);
    double step = step(sample);
    if (step == 0) {
      return null;
    }
    double[] finite =
        Arrays.stream(numbers.values)
            .mapToDouble(Double::longBitsToDouble)
            .filter(Double::isFinite)
            .toArray();
    Grid grid = mended(likeliest(sample, step, Arrays.stream(finite).min().orElseThrow()), finite);
    long[] steps = new long[numbers.count()];
    long[] corrections = new long[steps.length];
    for (int i = 0; i < steps.length; i++) {
      double value = Double.longBitsToDouble(numbers.values[i]);
      boolean near = Math.abs(value - grid.origin()) / grid.step() < 0x1p52;
      steps[i] = near ? grid.steps(value) : steps[Math.max(0, i - 1)];
      corrections[i] = numbers.values[i] - Double.doubleToRawLongBits(grid.at(steps[i]));
    }
    Numbers left = numbers.integers(corrections);
    boolean exact = left.min == 0 && left.max == 0;
    var node = new Node(Kind.GRID, (NANOS + (exact ? 0 : CORRECTING_NANOS)) * steps.length);
    node.header
        .writeZigzag(Double.doubleToRawLongBits(grid.origin()))
        .writeZigzag(Double.doubleToRawLongBits(grid.step()))
        .writeByte(exact ? 0 : 1);
    node.child("steps", planner.child(numbers.integers(steps)));
    return exact ? node : node.child("corrections", planner.child(left));
  }

  /** The sample's finite values, ascending. */
  private static double[] distinct(Numbers numbers) {
    long[] sample = numbers.sample();
    double[] values = new double[sample.length];
    int count = 0;
    for (int i = 0; i < sample.length; i++) {
      values[count] = Double.longBitsToDouble(sample[i]);
      count += Double.isFinite(values[count]) && (i == 0 || sample[i] != sample[i - 1]) ? 1 : 0;
    }
    Arrays.sort(values, 0, count);
    return Arrays.copyOf(values, count);
  }

  /** The greatest common divisor of the gaps, as far as rounding lets it be told; or else 0. */
  private static double step(double[] values) {
    // An infinite range would make a step that is NaN, whose bits differ between processors.
    if (values.length < LEAST_DISTINCT
        || Double.isInfinite(values[values.length - 1] - values[0])) {
      return 0;
    }
    double noise = 4 * Math.ulp(Math.max(-values[0], values[values.length - 1]));
    double[] gaps = new double[values.length - 1];
    Arrays.setAll(gaps, i -> values[i + 1] - values[i]);
    // Each gap that fits makes the step more precise, so the short ones go first.
    Arrays.sort(gaps);
    double step = gaps[0];
    double error = noise;
    for (double gap : gaps) {
      double dividend = gap;
      double dividendError = noise;
      while (step > LEAST_PRECISION * error) {
        double times = Math.rint(dividend / step);
        double rest = Math.abs(dividend - times * step);
        double restError = dividendError + times * error;
        if (rest <= restError) {
          break;
        }
        dividend = step;
        dividendError = error;
        step = rest;
        error = restError;
      }
      if (!(step > LEAST_PRECISION * error) || gap * error / step > step / 4) {
        return 0;
      }
      double times = Math.rint(gap / step);
      step = gap / times;
      error = noise / times;
    }
    return step;
  }

  /** The grid that gives most of the sample bit for bit. */
  private static Grid likeliest(double[] sample, double rough, double least) {
    double step = rough;
    for (int i = 1; i < sample.length; i++) {
      double distance = sample[i] - sample[0];
      step = distance / Math.max(1, Math.rint(distance / step));
    }
    return from(0, from(least, new Grid(sample[0], step), sample), sample);
  }

  /**
   * A grid that just misses may have the right step, with an origin below all of these values.
   * Returns one that gives them all, or else the same.
   */
  private static Grid mended(Grid near, double[] values) {
    double[] missed = Arrays.stream(values).filter(value -> !near.gives(value)).toArray();
    boolean worthIt = missed.length > 0 && 2 * missed.length < values.length;
    for (int below = 1; worthIt && below <= Math.min(MOST_BELOW, values.length); below++) {
      double origin = near.origin() - below * near.step();
      for (double each : new double[] {origin, Math.nextDown(origin), Math.nextUp(origin)}) {
        var grid = new Grid(each, near.step());
        if (grid.givesAll(missed) && grid.givesAll(values)) {
          return grid;
        }
      }
    }
    return near;
  }

  /** The best grid from an origin with about the rival's step, or the rival if that is no worse. */
  private static Grid from(double origin, Grid rival, double[] sample) {
    double far = Math.max(sample[sample.length - 1] - origin, origin - sample[0]);
    long estimate = Double.doubleToRawLongBits(far / Math.max(1, Math.rint(far / rival.step())));
    Grid best = rival;
    int most = rival.hits(sample);
    for (long bits = estimate - NEIGHBOURS; bits <= estimate + NEIGHBOURS; bits++) {
      var grid = new Grid(origin, Double.longBitsToDouble(bits));
      int hits = grid.hits(sample);
      if (hits > most) {
        best = grid;
        most = hits;
      }
    }
    return best;
  }
}
