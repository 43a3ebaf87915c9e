package dev.sluice.nodes.print.store;

import dev.sluice.api.value.Values;
import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Lettering;
import dev.sluice.nodes.print.pdf.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An entry of a content set: a record, and the pages that were made of it. */
public record Letter(DataRecord record, List<Page> pages) {
  public static DataRecord recordOf(List<Object> values) {
    return DataRecord.of(list(values.get(0)));
  }

  static Letter of(List<Object> values, Function<String, Asset> assets) {
    List<Page> pages = list(values.get(1)).stream().map(page -> page(list(page), assets)).toList();
    return new Letter(recordOf(values), pages);
  }

  List<Object> toValues() {
    return List.of(record.toValues(), pages.stream().map(Letter::toValues).toList());
  }

  private static List<Object> toValues(Page page) {
    Map<String, Object> fonts = new LinkedHashMap<>();
    page.fonts().forEach((font, lettering) -> fonts.put(font.name(), toValues(lettering)));
    return List.of(
        page.width(),
        page.height(),
        page.content().array(),
        fonts,
        page.pictures().stream().map(Asset::name).toList(),
        List.copyOf(page.opacities()));
  }

  /** The characters, and then a number and a text for each shaped glyph. */
  private static List<Object> toValues(Lettering lettering) {
    List<Object> values = new ArrayList<>(List.of(lettering.characters()));
    lettering.shaped().forEach((glyph, text) -> values.addAll(List.of(glyph.longValue(), text)));
    return values;
  }

  private static Lettering lettering(List<Object> values) {
    Map<Integer, String> shaped = new HashMap<>();
    for (int i = 1; i < values.size(); i += 2) {
      shaped.put(((Long) values.get(i)).intValue(), (String) values.get(i + 1));
    }
    return new Lettering((String) values.get(0), shaped);
  }

  private static Page page(List<Object> values, Function<String, Asset> assets) {
    Map<Asset, Lettering> fonts = new LinkedHashMap<>();
    Values.object((Map<?, ?>) values.get(3))
        .forEach((name, shown) -> fonts.put(assets.apply(name), lettering(list(shown))));
    return new Page(
        (Double) values.get(0),
        (Double) values.get(1),
        ByteBuffer.wrap((byte[]) values.get(2)),
        fonts,
        list(values.get(4)).stream().map(name -> assets.apply((String) name)).toList(),
        list(values.get(5)).stream().map(percent -> ((Long) percent).intValue()).toList());
  }

  private static List<Object> list(Object value) {
    return Values.array((List<?>) value);
  }
}
