package dev.inlay.pages.authoring;

import static dev.inlay.pages.authoring.Instruction.*;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.sandbox.internal.OperandStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Where control and values go in one valid function. A block is known by the position of the
 * instruction that opens it, and the function's own block by that of its last {@code end}.
 */
final class Flow {
  private final FunctionBody body;
  private final List<Instruction> code;
  private final int last;

  /** For each position, the innermost block around it. An {@code end} lies in its own block. */
  private final int[] parents;

  private final int[] ends;
  private final int[] loops;
  private final BitSet branchedTo = new BitSet();
  private final int[][] targets;
  private final int[][] successors;
  private final BitSet[] live;
  private final BitSet boundaries = new BitSet();

  Flow(FunctionBody body, WasmBinary binary) throws CorruptDataException {
    this.body = body;
    code = body.code();
    last = code.size() - 1;
    parents = new int[code.size()];
    ends = new int[code.size()];
    loops = new int[code.size()];
    targets = new int[code.size()][];
    successors = new int[code.size()][];
    live = new BitSet[code.size()];
    findSuccessors(findBlocks());
    findLoops();
    findBoundaries(binary);
    findLiveLocals();
  }

  /** Returns the position of each {@code if} block's {@code else}, or 0. */
  private int[] findBlocks() {
    int[] elses = new int[code.size()];
    var open = new ArrayList<>(List.of(last));
    for (int at = 0; at <= last; at++) {
      Instruction instruction = code.get(at);
      int top = open.size() - 1;
      parents[at] = open.get(top);
      targets[at] = instruction.opcode() == RETURN ? new int[] {last} : new int[0];
      if (instruction.hasLabels()) {
        targets[at] =
            Arrays.stream(instruction.operands())
                .mapToInt(label -> open.get(top - (int) label))
                .toArray();
      } else if (instruction.opensBlock()) {
        open.add(at);
      } else if (instruction.opcode() == ELSE) {
        elses[parents[at]] = at;
      } else if (instruction.opcode() == END) {
        ends[open.remove(top)] = at;
      }
    }
    return elses;
  }

  private void findSuccessors(int[] elses) {
    for (int at = 0; at <= last; at++) {
      Instruction instruction = code.get(at);
      int[] next = Arrays.stream(targets[at]).map(this::landing).distinct().toArray();
      if (instruction.opcode() == IF) {
        next = new int[] {elses[at] == 0 ? ends[at] : elses[at] + 1, at + 1};
      } else if (instruction.opcode() == ELSE) {
        next = new int[] {ends[parents[at]]};
      } else if (!instruction.leaves() && at < last) {
        next = Arrays.copyOf(next, next.length + 1);
        next[next.length - 1] = at + 1;
      }
      successors[at] = next;
    }
  }

  private void findLoops() {
    Arrays.stream(targets).flatMapToInt(Arrays::stream).forEach(branchedTo::set);
    for (int at = 0; at <= last; at++) {
      int parent = parents[at];
      loops[at] = parent == last || repeats(parent) ? parent : loops[parent];
    }
  }

  private void findBoundaries(WasmBinary binary) throws CorruptDataException {
    var calls = new OperandStack.Calls(new ArrayList<>(), new ArrayList<>());
    calls.replaceWith(binary);
    var stack = new OperandStack(calls);
    // From a jump to the end of its block, the stack has whatever type the code asks for.
    int deadUntil = -1;
    for (int at = 0; at < last; at++) {
      Instruction instruction = code.get(at);
      boundaries.set(at, at > deadUntil && stack.isBlockEmpty());
      if (instruction.leaves() && at > deadUntil) {
        deadUntil = ends[parents[at]];
      } else if (instruction.opcode() == ELSE && ends[parents[at]] == deadUntil) {
        deadUntil = at;
      }
      var bytes = new ByteOutput();
      instruction.write(bytes);
      stack.apply(WasmBinary.input(bytes.toArray()));
    }
    boundaries.set(last, last > deadUntil && stack.isBlockEmpty());
  }

  private void findLiveLocals() {
    Arrays.setAll(live, at -> new BitSet());
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int at = last; at >= 0; at--) {
        var locals = new BitSet();
        for (int next : successors[at]) {
          locals.or(live[next]);
        }
        Instruction instruction = code.get(at);
        if (instruction.usesLocal()) {
          locals.set(instruction.index(), instruction.opcode() == LOCAL_GET);
        }
        changed |= !locals.equals(live[at]);
        live[at] = locals;
      }
    }
  }

  FunctionBody body() {
    return body;
  }

  /** The function's own block. */
  int outermost() {
    return last;
  }

  int parent(int at) {
    return parents[at];
  }

  int end(int block) {
    return ends[block];
  }

  boolean isLoop(int block) {
    return code.get(block).opcode() == LOOP;
  }

  boolean repeats(int block) {
    return isLoop(block) && branchedTo.get(block);
  }

  /** The innermost block around a position that repeats, or else the function's own. */
  int loop(int at) {
    return loops[at];
  }

  /** The blocks that an instruction branches to, one for each of its labels. */
  int[] targets(int at) {
    return targets[at];
  }

  int[] successors(int at) {
    return successors[at];
  }

  /** Where a branch to the block goes on. */
  int landing(int block) {
    return isLoop(block) ? block : ends[block];
  }

  /** The type of the value that a branch to the block takes along, or {@code EMPTY}. */
  int carried(int block) {
    if (block == last) {
      List<Integer> results = body.signature().results();
      return results.isEmpty() ? EMPTY : results.get(0);
    }
    return isLoop(block) ? EMPTY : code.get(block).index();
  }

  /** The label by which the instruction at a position names a block around it. */
  int label(int at, int block) {
    int label = 0;
    for (int around = parents[at]; around != block; around = parents[around]) {
      label++;
    }
    return label;
  }

  /** Whether the innermost block has nothing on the stack just before the position. */
  boolean isBoundary(int at) {
    return boundaries.get(at);
  }

  /** The locals whose values just before the position may yet be read. Not to be changed. */
  BitSet live(int at) {
    return live[at];
  }
}
