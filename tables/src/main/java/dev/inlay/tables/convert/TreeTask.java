package dev.inlay.tables.convert;

import java.io.Serializable;
import java.util.List;

/**
 * One piece of a {@link TreeConversion}, which any machine that sees the same files can perform.
 *
 * @param inputs paths below the inputs' root
 * @param bytes their size together
 * @param output the path of the file below the output's root, or for a merge that of its folder
 *     with a slash at the end, unless it is empty
 * @param superseded earlier merges of these inputs, which go once the new one is there
 */
public record TreeTask(List<String> inputs, long bytes, String output, List<String> superseded)
    implements Serializable {}
