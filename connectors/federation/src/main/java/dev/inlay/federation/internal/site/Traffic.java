package dev.inlay.federation.internal.site;

/** What a move has carried. The bytes are those of the values as text, with a separator each. */
public record Traffic(long rows, long bytes) {}
