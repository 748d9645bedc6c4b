package dev.inlay.compat.faulty;

/**
 * A way for a decoder to go wrong, as WebAssembly text, and the cause that the reader must name.
 */
enum Fault {
  ENDLESS_LOOP("(loop (br 0))", "work budget"),
  RECURSION("(drop (call $decode (local.get $call)))", "stack"),
  MEMORY_GROWTH("(loop (drop (memory.grow (i32.const 100))) (br 0))", "memory"),
  WILD_POINTER("(i32.store (i32.const -64) (i32.const 1))", "out of bounds"),
  LYING_COUNT("(i32.store offset=152 (local.get $call) (i32.const 0x7fffffff))", "count");

  final String code;
  final String cause;

  Fault(String code, String cause) {
    this.code = code;
    this.cause = cause;
  }
}
