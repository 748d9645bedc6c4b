package dev.inlay.tables.internal;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a scan of a table is to return.
 *
 * @param rows positions in the table, ascending, or null for all
 * @param filterIsHint whether rows that fail the filter may be returned too
 * @param coded the columns that may come as dictionary codes
 */
public record TableRequest(
    List<Column> columns,
    RowFilter filter,
    boolean filterIsHint,
    long @Nullable [] rows,
    int batchRows,
    Set<Column> coded) {}
