package dev.sluice.nodes.core.parser;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.value.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns CSV text into messages, and follows sequences that bring it line by line. */
final class CsvReading {
  /** A sequence need not tell when it ends, so the oldest headers are forgotten. */
  private static final int REMEMBERED_HEADERS = 10_000;

  /** Rows that wait for the end of their sequence. */
  private record Gathering(CsvTable table, Delivery waiting) {}

  private final Csv options;
  private final Map<String, List<String>> headers = new LinkedHashMap<>();
  private final Map<String, Gathering> gatherings = new HashMap<>();
  private List<String> latestNames;

  CsvReading(Csv options) {
    this.options = options;
    this.latestNames = options.spec().names(options.temp());
  }

  void receive(String text, Message message, Delivery delivery) {
    Part part = Part.of(message);
    boolean wantsArray = !options.multi().equals("one");
    boolean wholeFile = part == null || (wantsArray && hasSeveralLines(text));
    long linesToSkip = options.skip() - (part == null ? 0 : part.index());
    CsvScanner scanner = new CsvScanner(text, options.sep(), options.spec());
    scanner.skipLines(linesToSkip);
    if (linesToSkip > 0 && scanner.isAtEnd() && (part != null || !options.isLegacy())) {
      delivery.done();
      return;
    }
    List<String> names = names(scanner, part, wholeFile || linesToSkip >= 0, delivery);
    if (part != null && wantsArray && !wholeFile) {
      gather(scanner, names, part, message, delivery);
      return;
    }
    CsvTable table = new CsvTable(options, names);
    read(scanner, table, delivery);
    if (wantsArray) {
      delivery.finish(withAllRows(message, table));
    } else {
      sendRows(table, part, message, delivery);
    }
  }

  /** Whether there is more than one line break character, other than a CRLF that ends the text. */
  private static boolean hasSeveralLines(String text) {
    long breaks = text.chars().filter(c -> c == '\n' || c == '\r').limit(3).count();
    return breaks > (text.endsWith("\r\n") ? 2 : 1);
  }

  private List<String> names(
      CsvScanner scanner, @Nullable Part part, boolean atStart, Delivery delivery) {
    if (!options.hdrin()) {
      return latestNames;
    }
    if (atStart) {
      latestNames = options.spec().nextNames(scanner);
      warnOfTwins(latestNames, delivery);
    }
    if (part == null) {
      return latestNames;
    }
    List<String> names = atStart ? latestNames : headers.getOrDefault(part.id(), latestNames);
    if (part.isLast()) {
      headers.remove(part.id());
    } else if (headers.put(part.id(), names) == null && headers.size() > REMEMBERED_HEADERS) {
      headers.remove(headers.keySet().iterator().next());
    }
    return names;
  }

  private static void warnOfTwins(List<String> names, Delivery delivery) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!name.isEmpty() && !seen.add(name)) {
        delivery.log(
            LogLevel.WARN,
            "Two columns are named "
                + Values.describe(name)
                + ", so the later one wins. Rename one.");
        return;
      }
    }
  }

  private void read(CsvScanner scanner, CsvTable table, Delivery delivery) {
    boolean warnedBefore = table.hasSurplusCells();
    table.read(scanner);
    if (scanner.unclosedLine() > 0) {
      delivery.log(
          LogLevel.WARN,
          "A quote in line "
              + scanner.unclosedLine()
              + " is never closed, so the rest of the text is one cell.");
    }
    if (options.hdrin() && table.hasSurplusCells() && !warnedBefore) {
      delivery.log(
          LogLevel.WARN,
          "A row has more cells than the header has names, and those are left out. Check its quotes.");
    }
  }

  private void gather(
      CsvScanner scanner, List<String> names, Part part, Message message, Delivery delivery) {
    Gathering gathering = gatherings.get(part.id());
    if (gathering == null) {
      gathering = new Gathering(new CsvTable(options, names), delivery.hold());
      gathering.waiting().parkForMore();
      gatherings.put(part.id(), gathering);
    }
    try {
      read(scanner, gathering.table(), delivery);
    } finally {
      if (part.isLast()) {
        gatherings.remove(part.id());
        gathering.waiting().drop();
      }
    }
    if (part.isLast()) {
      message.properties().remove(Part.KEY);
      delivery.send(0, withAllRows(message, gathering.table()));
    }
    delivery.done();
  }

  private static Message withAllRows(Message message, CsvTable table) {
    return message.setPayload(table.objects()).set(CsvReceiver.COLUMNS, table.columns());
  }

  private void sendRows(CsvTable table, @Nullable Part part, Message source, Delivery delivery) {
    if (part != null && part.isLast() && table.size() == 0) {
      Series.send(delivery, 1, unused -> new Message().set("complete", true));
      return;
    }
    String columns = table.columns();
    Series.send(
        delivery,
        table.size(),
        index -> {
          Message row = source.copyWith(table.object(index)).set(CsvReceiver.COLUMNS, columns);
          return part == null
              ? row.set(Part.KEY, Part.describe(source, index, table.size()))
              : renumber(row, part);
        });
  }

  /** Closes the gap that skipped lines and the header leave in a sequence. */
  private Message renumber(Message row, Part part) {
    int gap = options.skip() + (options.hdrin() ? 1 : 0);
    if (row.get(Part.KEY) instanceof Map<?, ?> parts) {
      Values.object(parts).put("index", part.index() - gap);
      if (part.count() >= 0) {
        Values.object(parts).put("count", part.count() - gap);
      }
    }
    return part.isLast() ? row.set("complete", true) : row;
  }

  void stop() {
    gatherings.values().forEach(gathering -> gathering.waiting().drop());
    gatherings.clear();
  }
}
