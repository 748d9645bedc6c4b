package dev.inlay.pages.authoring;

import static dev.inlay.pages.authoring.Instruction.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Lowers the work that a state machine is charged. A pass through a loop costs all its instructions
 * outside inner loops, so a loop around a switch pays for every case each time. A case inside a
 * loop of its own, which never repeats, is paid for only when it runs.
 */
final class CaseCharges {
  /** A shorter case is not worth the time that charging for it takes. */
  private static final int LEAST_INSTRUCTIONS = 16;

  /** Stands for an added loop among the open blocks. Nothing branches to it. */
  private static final int ADDED = -1;

  private CaseCharges() {}

  static FunctionBody separate(Flow flow) {
    FunctionBody body = flow.body();
    int[] caseEnds = caseEnds(flow);
    var code = new ArrayList<Instruction>();
    var open = new ArrayList<>(List.of(flow.outermost()));
    var ends = new ArrayDeque<Integer>();
    for (int at = 0; at < body.code().size(); at++) {
      if (caseEnds[at] > 0) {
        code.add(new Instruction(LOOP, EMPTY));
        open.add(ADDED);
        ends.push(caseEnds[at]);
      }
      Instruction instruction = body.code().get(at);
      code.add(
          instruction.hasLabels() ? relabel(instruction, flow.targets(at), open) : instruction);
      if (instruction.opensBlock()) {
        open.add(at);
      } else if (instruction.opcode() == END) {
        open.remove(open.size() - 1);
      }
      if (!ends.isEmpty() && ends.element() == at + 1) {
        ends.pop();
        open.remove(open.size() - 1);
        code.add(new Instruction(END));
        if (instruction.leaves()) {
          code.add(new Instruction(UNREACHABLE)); // What follows may rely on not being reached.
        }
      }
    }
    return new FunctionBody(body.signature(), body.locals(), code);
  }

  private static Instruction relabel(Instruction branch, int[] targets, List<Integer> open) {
    return new Instruction(
        branch.opcode(),
        Arrays.stream(targets).mapToLong(block -> open.size() - 1 - open.indexOf(block)).toArray());
  }

  /** For each position, the end of the case that starts there, or 0. */
  private static int[] caseEnds(Flow flow) {
    List<Instruction> code = flow.body().code();
    var machines = new BitSet();
    for (int at = 0; at < code.size(); at++) {
      if (code.get(at).opcode() == BR_TABLE && flow.loop(at) != flow.outermost()) {
        machines.set(flow.loop(at));
      }
    }
    int[] ends = new int[code.size()];
    for (int block = 0; block < code.size(); block++) {
      int start = flow.end(block) + 1;
      if (code.get(block).opcode() == BLOCK
          && machines.get(flow.loop(block))
          && flow.isBoundary(start)) {
        int end = caseEnd(flow, start);
        ends[start] = charged(flow, start, end) < LEAST_INSTRUCTIONS ? 0 : end;
      }
    }
    return ends;
  }

  /** A case runs to the end of the block around it, or to where the next case starts. */
  private static int caseEnd(Flow flow, int start) {
    List<Instruction> code = flow.body().code();
    var statements = new Region.Builder(flow, start);
    int end = start;
    while (statements.extend()) {
      end = statements.build().end();
      if (code.get(end - 1).opcode() == END && code.get(flow.parent(end - 1)).opcode() == BLOCK) {
        break;
      }
    }
    return end;
  }

  /** How many of the instructions lie outside any inner loop. */
  private static int charged(Flow flow, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      count++;
      at = flow.isLoop(at) ? flow.end(at) : at;
    }
    return count;
  }
}
