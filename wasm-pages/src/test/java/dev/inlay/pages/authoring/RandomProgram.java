package dev.inlay.pages.authoring;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A seeded decoder in WebAssembly text, whose function 0, {@code run}, has every kind of control
 * flow. It always ends, and what it computes shows in its result and in its first {@link #BYTES}.
 */
final class RandomProgram {
  static final int BYTES = 256;

  private static final List<String> TYPES = List.of("i32", "i64", "f32", "f64");
  private static final int LOCALS_PER_TYPE = 4;
  private static final String LOOP = "loop";
  private static final String NO_VALUE = "";
  private static final String SWITCH = "(block (br_table 0 0 (call $noise)))";

  private final Random random;

  /** What a branch to each open block takes along, innermost last. */
  private final List<String> labels = new ArrayList<>(List.of("i64"));

  private int budget;

  private RandomProgram(long seed, int statements) {
    random = new Random(seed);
    budget = statements;
  }

  /** Its {@code inlay_decode} takes a seed in place of a call, and stores the result at 0. */
  static String text(long seed, int statements) {
    var program = new RandomProgram(seed, statements);
    var body = new StringBuilder();
    for (String type : TYPES) {
      for (int i = 0; i < LOCALS_PER_TYPE; i++) {
        body.append("(local $%s_%d %s)".formatted(type, i, type));
      }
    }
    body.append("(local.set $i32_0 (local.get $seed))");
    while (program.budget > 0) {
      body.append("(block ").append(program.inside(NO_VALUE, 0)).append(')');
    }
    return """
        (module
          (memory (export "memory") 1)
          (global $fuel (mut i32) (i32.const 0))
          (global $noise (mut i32) (i32.const 0))
          (func $run (param $seed i32) (result i64) %s %s)
          (func $noise (result i32)
            (global.set $noise
              (i32.add (i32.mul (global.get $noise) (i32.const 1103515245)) (i32.const 12345)))
            (i32.shr_u (global.get $noise) (i32.const 16)))
          (func $burn (result i32)
            (global.set $fuel (i32.sub (global.get $fuel) (i32.const 1)))
            (i32.gt_s (global.get $fuel) (i32.const 0)))
          (func (export "inlay_abi_version") (result i32) (i32.const 1))
          (func (export "inlay_open") (param i32) (result i32) (i32.const 0))
          (func (export "inlay_decode") (param $seed i32) (result i32)
            (global.set $fuel (i32.const 30))
            (global.set $noise (local.get $seed))
            (i64.store (i32.const 0) (call $run (local.get $seed)))
            (i32.const 0)))
        """
        .formatted(body, program.value("i64"));
  }

  private String inside(String label, int depth) {
    labels.add(label);
    var code = new StringBuilder();
    for (int left = 1 + random.nextInt(6); left > 0 && budget > 0; left--) {
      code.append(statement(depth));
    }
    if (label.equals(LOOP)) {
      code.append("(br_if 0 (i32.and (call $burn) %s))".formatted(chance(2)));
    } else if (random.nextInt(5) == 0) {
      // Dead code, which may take values that are not there, follows some jumps.
      code.append(jump()).append(random.nextBoolean() ? "i32.add drop" + statement(9) : "");
    } else if (!label.equals(NO_VALUE)) {
      code.append(value(label));
    }
    labels.remove(labels.size() - 1);
    return code.toString();
  }

  private String statement(int depth) {
    budget--;
    String type = TYPES.get(random.nextInt(TYPES.size()));
    return switch (random.nextInt(depth < 5 ? 17 : 11)) {
      case 0, 1, 2, 3, 4 -> "(local.set %s %s)".formatted(local(type), value(type));
      case 5, 6, 7, 8 ->
          "(i32.const %d) (i64.add (i64.mul (i64.load (i32.const %1$d)) (i64.const 31)) %s) i64.store "
              .formatted(8 * random.nextInt(1, BYTES / 8), bits(type, value(type)));
      case 9 -> branchIf();
      case 10 ->
          "(if (i32.and %s (call $burn)) (then (local.set %s (call $run %s))))"
              .formatted(chance(8), local("i64"), value("i32"));
      case 11 -> "(block %s)".formatted(inside(NO_VALUE, depth + 1));
      case 12 ->
          "(loop %s %s)".formatted(random.nextBoolean() ? SWITCH : "", inside(LOOP, depth + 1));
      case 13 -> "(if %s (then %s))".formatted(chance(2), inside(NO_VALUE, depth + 1));
      case 14 ->
          "(if %s (then %s) (else %s))"
              .formatted(chance(2), inside(NO_VALUE, depth + 1), inside(NO_VALUE, depth + 1));
      case 15 -> // A value waits on the stack while the block runs.
          "%s (block (result %s) %s) %2$s.%s (local.set %s)"
              .formatted(value(type), type, inside(type, depth + 1), mix(type), local(type));
      default ->
          "(local.set %s (if (result %s) %s (then %s) (else %s)))"
              .formatted(
                  local(type), type, chance(2), inside(type, depth + 1), inside(type, depth + 1));
    };
  }

  private String branchIf() {
    int label = random.nextInt(labels.size());
    String type = carried(label);
    if (type.equals(LOOP)) {
      return "(br_if %d (i32.and (call $burn) %s))".formatted(label, chance(2));
    }
    String condition = chance(label == labels.size() - 1 ? 64 : 4);
    return type.equals(NO_VALUE)
        ? "(br_if %d %s)".formatted(label, condition)
        : "(local.set %s (br_if %d %s %s))".formatted(local(type), label, value(type), condition);
  }

  /** Always forward, so that it needs no fuel. */
  private String jump() {
    int label;
    do {
      label = random.nextInt(labels.size() - (random.nextInt(20) == 0 ? 0 : 1));
    } while (carried(label).equals(LOOP));
    String type = carried(label);
    String value = type.equals(NO_VALUE) ? "" : value(type);
    if (label == labels.size() - 1) {
      return "(return %s)".formatted(value);
    } else if (random.nextBoolean()) {
      return "(br %d %s)".formatted(label, value);
    }
    var table = new StringBuilder();
    for (int other = 0; other < labels.size(); other++) {
      table.append(carried(other).equals(type) ? other + " " : "");
    }
    return "(br_table %s %d %s (i32.and (call $noise) (i32.const 3)))"
        .formatted(table, label, value);
  }

  private String carried(int label) {
    return labels.get(labels.size() - 1 - label);
  }

  private static String chance(int oneIn) {
    return "(i32.eqz (i32.rem_u (call $noise) (i32.const %d)))".formatted(oneIn);
  }

  private String local(String type) {
    return "$" + type + "_" + random.nextInt(LOCALS_PER_TYPE);
  }

  /** Floats get no arithmetic, whose NaNs may differ from run to run. */
  private static String mix(String type) {
    return type.startsWith("f") ? "copysign" : "add";
  }

  private String value(String type) {
    return switch (random.nextInt(7)) {
      case 0 -> "(%s.const %d)".formatted(type, random.nextInt());
      case 1 ->
          type.equals("i32")
              ? "(call $noise)"
              : "(%s.%s_i32_u (call $noise))"
                  .formatted(type, type.equals("i64") ? "extend" : "convert");
      case 2 -> "(%s.%s %s %s)".formatted(type, mix(type), value(type), value(type));
      case 3 -> "(local.tee %s %s)".formatted(local(type), value(type));
      default -> "(local.get %s)".formatted(local(type));
    };
  }

  private static String bits(String type, String value) {
    return switch (type) {
      case "i32" -> "(i64.extend_i32_u " + value + ")";
      case "f32" -> bits("i32", "(i32.reinterpret_f32 " + value + ")");
      case "f64" -> "(i64.reinterpret_f64 " + value + ")";
      default -> value;
    };
  }
}
