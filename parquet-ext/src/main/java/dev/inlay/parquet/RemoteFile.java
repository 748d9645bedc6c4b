package dev.inlay.parquet;

import org.apache.parquet.io.InputFile;

/**
 * An input whose every request is costly. Scans merge its requests and send them ahead from the
 * start. With any other input they do so once its requests have proved slow.
 */
public interface RemoteFile extends InputFile {}
