package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.context.StyleReference;
import com.openhtmltopdf.css.constants.CSSName;
import com.openhtmltopdf.css.newmatch.PageInfo;
import com.openhtmltopdf.css.sheet.PropertyDeclaration;
import com.openhtmltopdf.css.style.CalculatedStyle;
import com.openhtmltopdf.css.style.EmptyStyle;
import com.openhtmltopdf.extend.UserInterface;
import com.openhtmltopdf.layout.SharedContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Parsed style sheets, and the styles and fonts worked out from them. Documents with the same
 * sheets share all this, which is much of the cost of a short letter.
 */
final class Styles extends StyleReference {
  private final List<String> sheets;
  private final Fonts fonts;
  private final Map<String, PageInfo> pageStyles = new HashMap<>();

  /** A style remembers those derived from it, so all documents start from the same one. */
  private final CalculatedStyle origin = new EmptyStyle();

  private @Nullable Supplier<CalculatedStyle> rootStyle;

  Styles(List<String> sheets, Resources resources, Consumer<String> warnings) {
    super(resources);
    this.sheets = sheets;
    fonts = new Fonts(resources, warnings);
    setSupportCMYKColors(true);
  }

  boolean areOf(List<String> otherSheets) {
    return sheets.equals(otherSheets);
  }

  /** What the layout keeps about one document, such as its counters. */
  SharedContext newContext() {
    SharedContext context = new DocumentContext();
    context.setCss(this);
    context.setFontResolver(fonts);
    return context;
  }

  void applyTo(Document html, SharedContext context) {
    boolean isFirst = rootStyle == null;
    rootStyle = () -> context.getStyle(html.getDocumentElement());
    if (isFirst) {
      setDocumentContext(context, context.getNamespaceHandler(), html, new Paper());
      getFontFaceRules().forEach(fonts::declare);
    }
  }

  @Override
  public CalculatedStyle getRootElementStyle() {
    return Objects.requireNonNull(rootStyle).get();
  }

  @Override
  public PageInfo getPageStyle(@Nullable String name, String pseudoPage) {
    return pageStyles.computeIfAbsent(
        name + ":" + pseudoPage, key -> withInheritance(super.getPageStyle(name, pseudoPage)));
  }

  /** CSS lets margin boxes inherit the page's font and colour, but the layout does not. */
  private static PageInfo withInheritance(PageInfo page) {
    List<PropertyDeclaration> inherited =
        page.getProperties().stream()
            .filter(each -> CSSName.propertyInherits(each.getCSSName()))
            .toList();
    page.getMarginBoxes()
        .replaceAll((box, own) -> Stream.concat(inherited.stream(), own.stream()).toList());
    return page;
  }

  private final class DocumentContext extends SharedContext {
    private @Nullable CalculatedStyle root;

    @Override
    public CalculatedStyle getStyle(Element element) {
      if (!(element.getParentNode() instanceof Document)) {
        return super.getStyle(element);
      }
      if (root == null) {
        root = origin.deriveStyle(getCascadedStyle(element, false));
      }
      return root;
    }
  }

  /** Nothing on paper is pointed at or has the focus. */
  private static final class Paper implements UserInterface {
    @Override
    public boolean isHover(Element element) {
      return false;
    }

    @Override
    public boolean isActive(Element element) {
      return false;
    }

    @Override
    public boolean isFocus(Element element) {
      return false;
    }

    @Override
    public boolean isMarker(Element element) {
      return false;
    }
  }
}
