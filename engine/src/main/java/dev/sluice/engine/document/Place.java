package dev.sluice.engine.document;

/** A position in a file. Line and column count from 1; line 0 stands for the whole file. */
public record Place(String file, int line, int column) {
  public static Place of(String file) {
    return new Place(file, 0, 0);
  }

  /** The file and line alone. */
  public String brief() {
    return line == 0 ? file : file + ":" + line;
  }

  @Override
  public String toString() {
    return line == 0 ? file : brief() + ":" + column;
  }
}
