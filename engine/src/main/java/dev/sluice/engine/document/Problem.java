package dev.sluice.engine.document;

/** A mistake that is found without running anything. */
public record Problem(Place place, String message) {
  @Override
  public String toString() {
    return place + ": " + message;
  }
}
