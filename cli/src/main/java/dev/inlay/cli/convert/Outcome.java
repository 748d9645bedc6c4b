package dev.inlay.cli.convert;

import java.util.List;
import java.util.Map;

/**
 * One converted file.
 *
 * @param types the type chosen for each column of a text file; empty for Parquet
 * @param notes the choices that the user may want to overrule
 */
record Outcome(
    String input,
    long inputBytes,
    long outputBytes,
    long rows,
    Map<String, String> types,
    List<String> notes) {}
