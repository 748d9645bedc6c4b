package dev.inlay.pages.cascade;

/** A dictionary or a symbol table, encoded for a chunk's head. */
record HeadPart(int count, Node node) {}
