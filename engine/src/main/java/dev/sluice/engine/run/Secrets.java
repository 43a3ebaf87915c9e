package dev.sluice.engine.run;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Blanks out passwords in text that people or logs will see. */
public final class Secrets {
  private static final String MASK = "***";

  /** Blanking a shorter one would garble ordinary words, and so give it away. */
  private static final int SHORTEST = 4;

  private static final Pattern IN_URL =
      Pattern.compile("(?i)([?&;(](?:password|pwd)=)[^&;)\\s]+|(://[^/:@\\s]+:)[^/@\\s]+(?=@)");

  private volatile List<String> known = List.of();

  public Secrets(Collection<String> secrets) {
    addAll(secrets);
  }

  public synchronized void addAll(Collection<String> secrets) {
    known =
        Stream.concat(known.stream(), secrets.stream())
            .filter(secret -> secret.length() >= SHORTEST)
            .distinct()
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  public String hide(String text) {
    String hidden = text;
    for (String secret : known) {
      hidden = hidden.replace(secret, MASK);
    }
    return IN_URL.matcher(hidden).replaceAll("$1$2" + MASK);
  }
}
