package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.css.constants.CSSName;
import com.openhtmltopdf.css.constants.IdentValue;
import com.openhtmltopdf.css.sheet.FontFaceRule;
import com.openhtmltopdf.css.style.CalculatedStyle;
import com.openhtmltopdf.css.value.FontSpecification;
import com.openhtmltopdf.extend.FontResolver;
import com.openhtmltopdf.layout.SharedContext;
import com.openhtmltopdf.render.FSFont;
import dev.sluice.api.FlowException;
import dev.sluice.nodes.print.pdf.Typeface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Chooses fonts for a style: of each family that it names the nearest cut, and DejaVu after them.
 */
final class Fonts implements FontResolver {
  private final Resources resources;
  private final Consumer<String> warnings;
  private final Map<String, List<Cut>> declared = new HashMap<>();

  Fonts(Resources resources, Consumer<String> warnings) {
    this.resources = resources;
    this.warnings = warnings;
  }

  void declare(FontFaceRule rule) {
    CalculatedStyle style = rule.getCalculatedStyle();
    if (!rule.hasFontFamily() || style.valueByName(CSSName.SRC) == IdentValue.NONE) {
      throw new FlowException(
          resources.templateName()
              + ": @font-face needs a font-family, and a src such as url(fonts/Name.ttf).");
    }
    Typeface face = resources.typeface(style.valueByName(CSSName.SRC).asString());
    Cut cut =
        new Cut(
            weight(style.getIdent(CSSName.FONT_WEIGHT)),
            style.getIdent(CSSName.FONT_STYLE) != IdentValue.NORMAL,
            () -> face);
    declared
        .computeIfAbsent(
            key(style.valueByName(CSSName.FONT_FAMILY).asString()), name -> new ArrayList<>())
        .add(cut);
  }

  @Override
  public FSFont resolveFont(SharedContext context, FontSpecification wanted) {
    List<List<Cut>> families = new ArrayList<>();
    for (String name : wanted.families) {
      List<Cut> family = declared.getOrDefault(key(name), BuiltInFonts.FAMILIES.get(key(name)));
      if (family != null) {
        families.add(family);
      }
    }
    if (families.isEmpty()) {
      warnings.accept(
          "%s: there is no font %s, so DejaVu Sans stands in. Add the font's file with @font-face."
              .formatted(resources.templateName(), String.join(", ", wanted.families)));
    }
    families.add(BuiltInFonts.SANS);
    int weight = weight(wanted.fontWeight);
    boolean italic = wanted.fontStyle != IdentValue.NORMAL;
    Comparator<Cut> nearest = Comparator.comparingInt(cut -> cut.distanceFrom(weight, italic));
    List<Cut> cuts = new ArrayList<>();
    families.forEach(family -> cuts.add(Collections.min(family, nearest)));
    // The plain cut has more characters than the others.
    cuts.add(BuiltInFonts.SANS.get(0));
    return new TextFont(wanted.size, weight, italic, cuts, resources.templateName());
  }

  private static String key(String family) {
    return family.replace("\"", "").replace("'", "").strip().toLowerCase(Locale.ROOT);
  }

  private static int weight(IdentValue weight) {
    return switch (weight.asString()) {
      case "normal", "lighter" -> Cut.REGULAR;
      case "bold", "bolder" -> Cut.BOLD;
      default -> Integer.parseInt(weight.asString());
    };
  }
}
