package dev.sluice.api;

import java.util.ArrayList;
import java.util.List;

/** Cuts a list for something that takes only so many at once. */
public final class Slices {
  private Slices() {}

  /** Views of the list, in order. Only the last may be shorter, and none is empty. */
  public static <T> List<List<T>> of(List<T> all, int length) {
    List<List<T>> slices = new ArrayList<>();
    for (int start = 0; start < all.size(); start += length) {
      slices.add(all.subList(start, Math.min(all.size(), start + length)));
    }
    return slices;
  }
}
