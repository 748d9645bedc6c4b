package dev.inlay.pages.authoring;

import java.util.BitSet;

/**
 * Whole statements of one block, which could be a function of their own.
 *
 * @param end the position after its last instruction
 * @param inputs the locals whose values it needs
 * @param outputs the locals that it may change, and that are read afterwards
 * @param exits the blocks around it that it branches to
 */
record Region(int start, int end, BitSet inputs, BitSet outputs, BitSet exits) {

  /** Grows a region from a boundary, one statement at a time. */
  static final class Builder {
    private final Flow flow;
    private final int start;
    private final BitSet used = new BitSet();
    private final BitSet written = new BitSet();
    private final BitSet exits = new BitSet();
    private final BitSet liveAtExits = new BitSet();
    private int end;
    private boolean left;

    Builder(Flow flow, int start) {
      this.flow = flow;
      this.start = start;
      end = start;
    }

    /** Takes in the next statement, and returns false if the block has no more. */
    boolean extend() {
      while (!left) {
        Instruction first = flow.body().code().get(end);
        if (first.opcode() == Instruction.END || first.opcode() == Instruction.ELSE) {
          return false;
        }
        int next = first.opensBlock() ? flow.end(end) + 1 : end + 1;
        for (; end < next; end++) {
          take(end);
        }
        left = first.leaves();
        if (left || flow.isBoundary(end)) {
          return true;
        }
      }
      return false;
    }

    private void take(int at) {
      Instruction instruction = flow.body().code().get(at);
      if (instruction.usesLocal()) {
        used.set(instruction.index());
        if (instruction.opcode() != Instruction.LOCAL_GET) {
          written.set(instruction.index());
        }
      }
      for (int block : flow.targets(at)) {
        if ((block < start || block == flow.outermost()) && !exits.get(block)) {
          exits.set(block);
          liveAtExits.or(flow.live(flow.landing(block)));
        }
      }
    }

    /**
     * An output that some path leaves as it was, and that is read after that path, is live at the
     * start. So it is an input too, and comes back unchanged.
     */
    Region build() {
      var inputs = (BitSet) used.clone();
      inputs.and(flow.live(start));
      var outputs = (BitSet) liveAtExits.clone();
      if (!left) {
        outputs.or(flow.live(end));
      }
      outputs.and(written);
      return new Region(start, end, inputs, outputs, (BitSet) exits.clone());
    }
  }
}
