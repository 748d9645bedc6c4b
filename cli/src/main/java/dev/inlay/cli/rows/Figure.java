package dev.inlay.cli.rows;

/** A number already spelled with its unit, which a table aligns like any other number. */
public record Figure(String text) {
  @Override
  public String toString() {
    return text;
  }
}
