package dev.inlay.pages.encoding;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.EncodingTree;
import dev.inlay.pages.cascade.BuiltInEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The encodings that a writer can use: the built-in ones, and those that were added. */
public final class Encodings {
  private final List<Encoding> added;

  private Encodings(List<Encoding> added) {
    this.added = List.copyOf(added);
  }

  public static Encodings builtIn() {
    return new Encodings(List.of());
  }

  /** The built-in encodings, and those registered with the class loader that holds Inlay. */
  public static Encodings installed() {
    return load(Encodings.class.getClassLoader());
  }

  /** The built-in encodings, and those registered with the given class loader. */
  public static Encodings load(ClassLoader loader) {
    Encodings encodings = builtIn();
    for (Encoding encoding : ServiceLoader.load(Encoding.class, loader)) {
      encodings = encodings.with(encoding);
    }
    return encodings;
  }

  /** These encodings and one more, which also joins automatic selection. */
  public Encodings with(Encoding encoding) {
    String name = EncodingTree.requireName(encoding.name());
    if (name.equals("standard") || all().stream().anyMatch(other -> other.name().equals(name))) {
      throw new IllegalArgumentException("two encodings are named " + name);
    }
    var more = new ArrayList<>(added);
    more.add(encoding);
    // By name, so that the order of the class path cannot change a file.
    more.sort((left, right) -> left.name().compareTo(right.name()));
    return new Encodings(more);
  }

  public List<Encoding> all() {
    var all = new ArrayList<Encoding>(BuiltInEncoding.all());
    all.addAll(added);
    return all;
  }

  /**
   * What competes for a column whose encoding is not forced: the cascade, the added encodings, and
   * then the built-in ones for particular content.
   */
  public List<Encoding> automatic() {
    var candidates = new ArrayList<Encoding>(BuiltInEncoding.automatic());
    candidates.addAll(1, added);
    return candidates;
  }

  public static boolean isBuiltIn(Encoding encoding) {
    return encoding instanceof BuiltInEncoding;
  }

  /** What competes for a column for which this name is given. Fails as {@link #named} does. */
  public List<Encoding> candidates(String name, ColumnType type) {
    Encoding named = named(name, type);
    return named.equals(BuiltInEncoding.AUTO) ? automatic() : List.of(named);
  }

  /** The names that suit a type. */
  public List<String> names(ColumnType type) {
    return all().stream().filter(encoding -> encoding.supports(type)).map(Encoding::name).toList();
  }

  /**
   * The named encoding. If it is unknown or does not suit the type, the error lists those that do.
   */
  public Encoding named(String name, ColumnType type) {
    String problem = "there is no encoding named " + name;
    for (Encoding encoding : all()) {
      if (encoding.name().equals(name)) {
        if (encoding.supports(type)) {
          return encoding;
        }
        problem = "the encoding " + name + " does not suit this column";
      }
    }
    throw new IllegalArgumentException(
        problem
            + "; valid for "
            + type.physical()
            + ": "
            + String.join(", ", names(type))
            + ", standard");
  }
}
