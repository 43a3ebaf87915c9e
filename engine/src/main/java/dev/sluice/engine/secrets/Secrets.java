package dev.sluice.engine.secrets;

import dev.sluice.api.Memo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Blanks out passwords in text that people or logs will see. Any thread may call it. */
public final class Secrets {
  private static final String MASK = "***";

  /** Blanking a shorter one would garble ordinary words, and so give it away. */
  private static final int SHORTEST = 4;

  private static final Pattern IN_URL =
      Pattern.compile("(?i)([?&;(](?:password|pwd)=)[^&;)\\s]+|(://[^/:@\\s]+:)[^/@\\s]+(?=@)");

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)passw(or)?d|passphrase|secret(?!ar)|token|(api|private|access).?key|authorization|cookie|credential|^pass$|[_.-]pwd$");

  /** Every failure has the names of its message judged, which are mostly the same few. */
  private static final Memo<String, Boolean> VERDICTS = new Memo<>(5000);

  private static final int LONGEST_REMEMBERED = 100;

  private static final Pattern JSON_FIELD =
      Pattern.compile("\"([\\w. -]{1,80}+)\"(: ?)\"(?:[^\"\\\\]++|\\\\.)*+\"?");

  /** A shorter value may be a setting, as in TOKEN_LIMIT=1000. */
  private static final int SHORTEST_BY_NAME = 6;

  private static final int SHORTEST_IN_ENVIRONMENT = 8;

  private final @Nullable Secrets others;
  private volatile List<String> known = List.of();

  public Secrets(Collection<String> secrets) {
    this(secrets, null);
  }

  private Secrets(Collection<String> secrets, @Nullable Secrets others) {
    this.others = others;
    addAll(secrets);
  }

  /** The texts among values whose names say that they are secret. */
  public static List<String> among(Map<String, ?> named) {
    List<String> secrets = new ArrayList<>(0);
    named.forEach(
        (name, value) -> {
          if (value instanceof String text && isLongEnough(text) && soundsSecret(name)) {
            secrets.add(text);
          }
        });
    return secrets;
  }

  /**
   * Like {@link #among}. Most variables have nothing to do with flows, so it takes no mere word.
   */
  public static List<String> inEnvironment(Map<String, String> variables) {
    List<String> secrets = among(variables);
    secrets.removeIf(secret -> secret.length() < SHORTEST_IN_ENVIRONMENT);
    return secrets;
  }

  /** These secrets, also those that are added later, and some more. */
  public Secrets with(List<String> more) {
    return more.isEmpty() ? this : new Secrets(more, this);
  }

  /** Whether a field or parameter of that name holds a secret. */
  public static boolean soundsSecret(String name) {
    return name.length() > LONGEST_REMEMBERED ? judge(name) : VERDICTS.get(name, Secrets::judge);
  }

  private static boolean judge(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  /** Whether a text that is secret by its name alone may be blanked out wherever it stands. */
  static boolean isLongEnough(String text) {
    return text.length() >= SHORTEST_BY_NAME;
  }

  /** Blanks out the texts that JSON in a line has under secret names, however short or escaped. */
  public static String hideFields(String line) {
    return JSON_FIELD
        .matcher(line)
        .replaceAll(field -> soundsSecret(field.group(1)) ? "\"$1\"$2\"" + MASK + "\"" : "$0");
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
    return others != null ? others.hide(hidden) : IN_URL.matcher(hidden).replaceAll("$1$2" + MASK);
  }
}
