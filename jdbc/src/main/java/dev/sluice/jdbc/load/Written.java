package dev.sluice.jdbc.load;

/** How many rows went to the table, and how many to the rejects. */
public record Written(long rows, long rejected) {}
