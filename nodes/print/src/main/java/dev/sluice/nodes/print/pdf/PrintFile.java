package dev.sluice.nodes.print.pdf;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A PDF file that documents stream into. Each font is embedded once, with the glyphs in use. */
public final class PrintFile {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("'D:'yyyyMMddHHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final ObjectWriter out;
  private final PageTree tree;
  private final boolean duplex;
  private final Instant created;
  private final Map<Asset, FontSubset> fonts = new LinkedHashMap<>();
  private final Map<String, Integer> pictures = new HashMap<>();

  public PrintFile(OutputStream stream, boolean duplex, Instant created) {
    this.duplex = duplex;
    this.created = created;
    out = new ObjectWriter(stream);
    tree = new PageTree(out);
  }

  /** Returns how many pages the document takes, a blank one at its end included. */
  public int add(List<Page> pages) throws IOException {
    for (Page page : pages) {
      int content = out.addDeflated("", page.content().array());
      tree.add(
          boxes(page)
              + "/Contents "
              + Syntax.reference(content)
              + "/Resources<<"
              + resources(page)
              + ">>");
    }
    if (duplex && pages.size() % 2 == 1) {
      tree.add(boxes(pages.get(pages.size() - 1)) + "/Resources<<>>");
      return pages.size() + 1;
    }
    return pages.size();
  }

  private static String boxes(Page page) {
    StringBuilder box = new StringBuilder("[0 0 ");
    Syntax.number(Syntax.number(box, page.width()), page.height()).append(']');
    return "/MediaBox" + box + "/TrimBox" + box;
  }

  private StringBuilder resources(Page page) throws IOException {
    StringBuilder entries = new StringBuilder("/Font<<");
    page.fonts()
        .forEach(
            (asset, lettering) -> {
              FontSubset font =
                  fonts.computeIfAbsent(asset, unused -> new FontSubset(Typeface.of(asset), out));
              font.add(lettering);
              entries
                  .append(Page.resourceName(asset))
                  .append(' ')
                  .append(Syntax.reference(font.number()));
            });
    entries.append(">>/XObject<<");
    for (Asset picture : page.pictures()) {
      entries
          .append(Page.resourceName(picture))
          .append(' ')
          .append(Syntax.reference(numberOf(picture)));
    }
    entries.append(">>/ExtGState<<");
    for (int percent : page.opacities()) {
      Syntax.number(entries.append(Page.opacityName(percent)).append("<</ca "), percent / 100.0);
      Syntax.number(entries.append("/CA "), percent / 100.0).append(">>");
    }
    return entries.append(">>");
  }

  private int numberOf(Asset picture) throws IOException {
    Integer number = pictures.get(picture.name());
    if (number == null) {
      number = Picture.of(picture).objects().writeTo(out);
      pictures.put(picture.name(), number);
    }
    return number;
  }

  public void finish() throws IOException {
    for (FontSubset font : fonts.values()) {
      font.write();
    }
    String preferences = "/PrintScaling/None" + (duplex ? "/Duplex/DuplexFlipLongEdge" : "");
    int catalog =
        out.add(
            "<</Type/Catalog/Pages "
                + Syntax.reference(tree.finish())
                + "/ViewerPreferences<<"
                + preferences
                + ">>>>");
    out.finish(
        catalog, out.add("<</Producer(Sluice)/CreationDate(" + DATE.format(created) + ")>>"));
  }
}
