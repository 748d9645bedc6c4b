package dev.inlay.pages.authoring;

import static dev.inlay.pages.authoring.Instruction.*;

import dev.inlay.pages.sandbox.Limit;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the region that takes the most bytecode out of a function for the time that its calls will
 * cost. Sizes and frequencies are guesses, on which only speed depends.
 */
final class RegionChooser {
  private static final int LEAST_SAVING = 60;

  /** How often a loop is taken to repeat. */
  private static final double PASSES = 8;

  /** The chance of a branch that leaves its loop. */
  private static final double LEAVING = 0.05;

  /** No code counts as rarer than this, against the top of its loop. */
  private static final double RAREST = 0.1;

  // The bytecode for a call, for each input, output and exit, and for a table of exits.
  private static final int CALL_BYTES = 32;
  private static final int INPUT_BYTES = 2;
  private static final int OUTPUT_BYTES = 10;
  private static final int EXIT_BYTES = 8;
  private static final int TABLE_BYTES = 24;

  private final Flow flow;
  private final List<Instruction> code;

  /** The size of the code before each position. */
  private final int[] sizes;

  RegionChooser(Flow flow) {
    this.flow = flow;
    code = flow.body().code();
    sizes = new int[code.size() + 1];
    for (int at = 0; at < code.size(); at++) {
      sizes[at + 1] = sizes[at] + size(code.get(at), flow.loop(at) != flow.outermost());
    }
  }

  /** Roughly the bytes of JVM bytecode that the function becomes. */
  int size() {
    return sizes[code.size()];
  }

  private static int size(Instruction instruction, boolean looped) {
    int opcode = instruction.opcode();
    if (isAccess(opcode)) {
      return looped ? (instruction.operands()[1] == 0 ? 11 : 20) : 9;
    }
    return switch (opcode) {
      case BLOCK, END -> 0;
      case LOOP -> 24;
      case CALL, CALL_INDIRECT -> 26;
      case BR_TABLE -> 16 + 4 * instruction.operands().length;
      case GLOBAL_GET, GLOBAL_SET, RETURN, SELECT, EXTENDED -> 8;
      case IF, ELSE, BR, BR_IF, LOCAL_TEE -> 3;
      default -> 2;
    };
  }

  /** A step towards a size of at most {@code budget}, or null if no region would shrink it. */
  @Nullable Region choose(int budget) {
    double[] frequencies = frequencies();
    Region best = null;
    double bestScore = 0;
    for (int start = 0; start < code.size(); start++) {
      var builder = new Region.Builder(flow, start);
      for (boolean fits = flow.isBoundary(start); fits && builder.extend(); ) {
        Region region = builder.build();
        int size = sizes[region.end()] - sizes[start];
        int glue = glue(region);
        fits = size <= budget;
        // A long loop moves whole and is split later, so that it alone fills its function.
        boolean wholeLoop = flow.repeats(start) && region.end() == flow.end(start) + 1;
        int saving = size - glue;
        if ((size + glue <= budget || wholeLoop)
            && saving >= LEAST_SAVING
            && size + 2 * glue + LEAST_SAVING <= size()
            && region.inputs().cardinality() <= Limit.PARAMETERS.defaultValue()) {
          double score = Math.min(saving, size() - budget) / (frequencies[start] * glue);
          if (score > bestScore) {
            best = region;
            bestScore = score;
          }
        }
      }
    }
    return best;
  }

  /** At least what calling the region adds to either function, so that each step makes progress. */
  private int glue(Region region) {
    BitSet exits = region.exits();
    int bytes =
        CALL_BYTES
            + INPUT_BYTES * region.inputs().cardinality()
            + OUTPUT_BYTES * region.outputs().cardinality()
            + (exits.isEmpty() ? 0 : TABLE_BYTES);
    for (int exit = exits.nextSetBit(0); exit >= 0; exit = exits.nextSetBit(exit + 1)) {
      bytes += flow.carried(exit) == EMPTY ? EXIT_BYTES : 3 * EXIT_BYTES + OUTPUT_BYTES;
    }
    return bytes;
  }

  /** How often each position is reached from before it, for one call of the function. */
  private double[] frequencies() {
    double[] chances = new double[code.size()];
    double[] frequencies = new double[code.size()];
    chances[0] = 1;
    for (int at = 0; at < code.size(); at++) {
      int loop = flow.loop(at);
      double top = loop == flow.outermost() ? 1 : PASSES * frequencies[loop];
      frequencies[at] = top * Math.min(1, Math.max(RAREST, chances[at]));
      if (flow.repeats(at)) {
        chances[at + 1] = 1;
        chances[flow.end(at) + 1] += chances[at];
        continue;
      }
      double total = 0;
      for (int next : flow.successors(at)) {
        total += weight(at, next);
      }
      for (int next : flow.successors(at)) {
        if (next > at && flow.loop(next) == loop) {
          chances[next] += chances[at] * weight(at, next) / total;
        }
      }
    }
    return frequencies;
  }

  private double weight(int at, int next) {
    return next > flow.end(flow.loop(at)) ? LEAVING : 1;
  }
}
