package dev.sluice.nodes.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;

/** A PDF file as an independent reader sees it. It is parsed strictly, without repairs. */
record Pdf(Path file) {
  private static final int DOTS_PER_INCH = 300;

  interface Reading<T> {
    T from(PDDocument document) throws IOException;
  }

  <T> T read(Reading<T> reading) {
    try (PDDocument document =
        new PDFParser(new RandomAccessReadBuffer(Files.readAllBytes(file))).parse(false)) {
      return reading.from(document);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of each page from top to bottom, with single blanks. */
  List<String> pages() {
    return read(
        document -> {
          PDFTextStripper stripper = new PDFTextStripper();
          stripper.setSortByPosition(true);
          List<String> pages = new ArrayList<>();
          for (int page = 1; page <= document.getNumberOfPages(); page++) {
            stripper.setStartPage(page);
            stripper.setEndPage(page);
            pages.add(stripper.getText(document).replaceAll("[\\s\\h]+", " ").strip());
          }
          return pages;
        });
  }

  /** The name of each embedded font, without the tag of its subset. */
  List<String> fonts() {
    return read(
        document -> {
          IdentityHashMap<COSBase, String> fonts = new IdentityHashMap<>();
          for (PDPage page : document.getPages()) {
            for (COSName name : page.getResources().getFontNames()) {
              PDFont font = page.getResources().getFont(name);
              assertThat(font.isEmbedded()).isTrue();
              fonts.put(font.getCOSObject(), font.getName().replaceFirst("[A-Z]{6}\\+", ""));
            }
          }
          return List.copyOf(fonts.values());
        });
  }

  BufferedImage image(int page) {
    return read(document -> new PDFRenderer(document).renderImageWithDPI(page, DOTS_PER_INCH));
  }

  /** The colour at a point of the first page, in millimetres from its top left. */
  Color colourAt(double x, double y) {
    return new Color(
        image(0).getRGB((int) (x / 25.4 * DOTS_PER_INCH), (int) (y / 25.4 * DOTS_PER_INCH)));
  }

  /** The operators of a page. */
  String content(int page) {
    return read(
        document ->
            new String(
                document.getPage(page).getContents().readAllBytes(), StandardCharsets.ISO_8859_1));
  }
}
