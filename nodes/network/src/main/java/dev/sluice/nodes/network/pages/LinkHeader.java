package dev.sluice.nodes.network.pages;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the Link header of RFC 8288. */
final class LinkHeader {

  /** A link's target, or one of the parameters that follow it. */
  private static final Pattern PART =
      Pattern.compile(
          "<(?<target>[^>]*+)>|;\\s*+(?<name>[\\w*-]++)\\s*+=\\s*+(?:\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"|(?<bare>[^;,]*+))");

  private LinkHeader() {}

  /** The target of the link to the next page, if there is one. */
  static @Nullable String next(List<String> headers) {
    String target = null;
    for (Matcher part = PART.matcher(String.join(",", headers)); part.find(); ) {
      if (part.group("target") != null) {
        target = part.group("target");
      } else if (part.group("name").equalsIgnoreCase("rel")) {
        String relations = Objects.requireNonNullElse(part.group("quoted"), part.group("bare"));
        if (Stream.of(relations.split("\\s+", -1)).anyMatch("next"::equalsIgnoreCase)) {
          return target;
        }
      }
    }
    return null;
  }
}
