package dev.inlay.tables.convert;

import dev.inlay.tables.files.Location;
import java.util.List;
import java.util.Map;

/**
 * One finished conversion.
 *
 * @param input the input's name in messages
 * @param inputCount how many files it joins. Where several outputs share inputs, the first has them
 *     all.
 * @param types the type that an importer chose for each column; empty for Parquet
 * @param notes what the user should know: an importer's choices, or the statistics repaired
 */
public record ConvertedFile(
    String input,
    int inputCount,
    Location output,
    long inputBytes,
    long outputBytes,
    long rows,
    Map<String, String> types,
    List<String> notes) {}
