package dev.sluice.nodes.print.template;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import dev.sluice.api.FlowException;
import dev.sluice.nodes.print.store.DataRecord;
import dev.sluice.nodes.print.store.RecordLayout;
import java.io.StringReader;
import java.time.ZoneId;
import org.w3c.dom.Document;

/**
 * A compiled template, for one thread at a time. Mustache writes only a mark for each value. The
 * values go in after the HTML has been parsed, so none can become markup, wherever its tag stands.
 */
public final class LetterTemplate {
  private final TemplateFiles files;
  private final Slots slots = new Slots();
  private final Template template;
  private final HtmlBuilder html = new HtmlBuilder(slots);

  public LetterTemplate(TemplateFiles files, ZoneId zone) {
    this.files = files;
    Mustache.Compiler compiler =
        Mustache.compiler()
            .escapeHTML(false)
            .nullValue("")
            .strictSections(true)
            .withFormatter(slots::mark)
            .withCollector(new Lookups(zone))
            .withLoader(
                address ->
                    new StringReader(
                        files.text(files.resolve(/* base= */ files.address(), address))));
    try {
      template = compiler.compile(files.source());
    } catch (MustacheException e) {
      throw worded(e);
    }
  }

  public Document fill(RecordLayout layout, DataRecord record) {
    slots.clear();
    try {
      return html.build(template.execute(new Lookups.Root(layout, record)));
    } catch (MustacheException e) {
      throw worded(e);
    } catch (FlowException e) {
      throw new FlowException(files.name() + ": " + e.getMessage(), e);
    } catch (StackOverflowError e) {
      throw new FlowException(
          files.name() + " includes itself without end, or nests too deeply.", e);
    }
  }

  private FlowException worded(MustacheException error) {
    String line = error instanceof MustacheException.Context place ? ":" + place.lineNo : "";
    String reason =
        error.getCause() instanceof FlowException cause
            ? cause.getMessage()
            : error.getMessage() + ".";
    return new FlowException(files.name() + line + ": " + reason, error);
  }
}
