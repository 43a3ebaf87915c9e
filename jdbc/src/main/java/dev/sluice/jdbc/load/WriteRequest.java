package dev.sluice.jdbc.load;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where rows go, and how.
 *
 * @param table the name as the user wrote it, perhaps with a schema
 * @param keys the columns that identify a row, or none for the primary key
 * @param rejects the file for rows that do not fit, or null if such a row is a failure
 */
public record WriteRequest(
    String table,
    Mode mode,
    List<String> keys,
    boolean create,
    boolean addColumns,
    boolean allowEmpty,
    @Nullable Path rejects,
    boolean keepsEarlierRejects) {}
