package dev.sluice.nodes.print.store;

import java.util.Arrays;
import java.util.List;

/** A document's place in a job: where it is stored, and the key of its group. */
public final class JobEntry {
  private final long contentSet;
  private final long position;
  private final byte[] group;

  public JobEntry(long contentSet, long position, byte[] group) {
    this.contentSet = contentSet;
    this.position = position;
    this.group = group;
  }

  public static JobEntry of(List<Object> values) {
    return new JobEntry((Long) values.get(0), (Long) values.get(1), (byte[]) values.get(2));
  }

  public List<Object> toValues() {
    return List.of(contentSet, position, group);
  }

  public long contentSet() {
    return contentSet;
  }

  public long position() {
    return position;
  }

  public boolean isInGroupOf(JobEntry other) {
    return Arrays.equals(group, other.group);
  }
}
