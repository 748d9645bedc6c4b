package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnVector;

/**
 * A chunk's dictionary.
 *
 * @param values a required column with buffers of its own
 * @param complete whether every value in the chunk is among them
 */
public record ChunkDictionary(ColumnVector values, boolean complete) {}
