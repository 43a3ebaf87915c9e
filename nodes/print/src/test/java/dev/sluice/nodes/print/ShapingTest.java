package dev.sluice.nodes.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.junit.jupiter.api.Test;

class ShapingTest extends PrintTest {
  @Test
  void hebrewRunsFromTheRightAndItsNumbersFromTheLeft() {
    project.put("data.csv", "name\nאב 12 גד\n");

    assertThat(seen("To {{name}}, hello")).isEqualTo("To דג 12 בא, hello");
  }

  @Test
  void aParagraphMayRunFromTheRight() {
    assertThat(seen("<p dir=rtl>אב <b>גד</b> Acme!")).isEqualTo("!Acme דג בא");
    assertThat(glyphs("<p dir=auto>אב").get(0).getX()).as("at the right margin").isGreaterThan(500);
  }

  @Test
  void anArabicLetterTakesTheFormThatItsNeighboursAskFor() {
    List<TextPosition> joined = glyphs("ببب ب");

    assertThat(joined)
        .extracting(TextPosition::getUnicode)
        .containsExactly("ب", " ", "ب", "ب", "ب");
    assertThat(joined).extracting(glyph -> glyph.getCharacterCodes()[0]).doesNotHaveDuplicates();
  }

  @Test
  void shapedTextIsAsWideAsTheLayoutThinks() {
    List<TextPosition> line = glyphs("سلام عليكم<b>x</b>");
    TextPosition last = line.get(line.size() - 2);

    assertThat(line.get(line.size() - 1).getX() - last.getEndX()).isBetween(-0.2f, 0.2f);
  }

  @Test
  void invisibleCharactersTakeNoRoom() {
    float plain = glyphs("אב ab").get(4).getX();

    assertThat(glyphs("אב\u200f a\u00ad\u200db"))
        .last()
        .extracting(TextPosition::getX)
        .isEqualTo(plain);
  }

  @Test
  void aJustifiedParagraphFromTheRightFillsItsWidth() {
    List<TextPosition> lines =
        glyphs(
            "<style>@page { size: 200pt 200pt; margin: 0 }</style><p dir=rtl style='text-align: justify'>"
                + "אבג ".repeat(30));

    assertThat(lines.get(0).getX()).isBetween(-0.5f, 1.5f);
    assertThat(lines.get(lines.size() - 1).getEndX()).isBetween(198.5f, 200.5f);
  }

  private String seen(String html) {
    return glyphs(html).stream().map(TextPosition::getUnicode).collect(Collectors.joining());
  }

  /** All of the letter, from left to right. */
  private List<TextPosition> glyphs(String html) {
    List<TextPosition> glyphs = new ArrayList<>();
    PDFTextStripper collector =
        new PDFTextStripper() {
          @Override
          protected void processTextPosition(TextPosition glyph) {
            glyphs.add(glyph);
          }
        };
    print(html).read(collector::getText);
    glyphs.sort(Comparator.comparing(TextPosition::getX));
    return glyphs;
  }
}
