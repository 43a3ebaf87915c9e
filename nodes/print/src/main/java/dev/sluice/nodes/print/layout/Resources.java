package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.extend.UserAgentCallback;
import com.openhtmltopdf.outputdevice.helper.ExternalResourceType;
import com.openhtmltopdf.resource.CSSResource;
import com.openhtmltopdf.resource.ImageResource;
import com.openhtmltopdf.resource.XMLResource;
import dev.sluice.api.FlowException;
import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Typeface;
import dev.sluice.nodes.print.template.Css;
import dev.sluice.nodes.print.template.TemplateFiles;
import java.io.StringReader;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The only way by which the layout gets at files. */
final class Resources implements UserAgentCallback {
  private final TemplateFiles files;

  /** The layout swallows some failures, and would print the letter without a background image. */
  private @Nullable FlowException failure;

  Resources(TemplateFiles files) {
    this.files = files;
  }

  void throwAnyFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  String templateName() {
    return files.name();
  }

  Typeface typeface(String address) {
    return load(address, Typeface::of);
  }

  @Override
  public ImageResource getImageResource(String address, ExternalResourceType type) {
    return new ImageResource(address, load(address, ScaledPicture::new));
  }

  private <T> T load(String address, Function<Asset, T> reader) {
    try {
      String resolved = resolveURI(address);
      Asset asset = files.asset(resolved);
      try {
        return reader.apply(asset);
      } catch (FlowException e) {
        throw new FlowException(files.display(resolved) + " " + e.getMessage(), e);
      }
    } catch (FlowException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public CSSResource getCSSResource(String address, ExternalResourceType type) {
    return new CSSResource(new StringReader(Css.withOlderNames(files.text(resolveURI(address)))));
  }

  @Override
  public String resolveURI(String address) {
    return resolveUri(files.address(), address);
  }

  @Override
  public String resolveUri(@Nullable String base, String address) {
    return files.resolve(Objects.requireNonNullElseGet(base, files::address), address);
  }

  @Override
  public String getBaseURL() {
    return files.address();
  }

  @Override
  public boolean isVisited(String address) {
    return false;
  }

  @Override
  public void setBaseURL(String address) {
    throw new UnsupportedOperationException();
  }

  @Override
  public XMLResource getXMLResource(String address, ExternalResourceType type) {
    throw new UnsupportedOperationException();
  }

  @Override
  public byte[] getBinaryResource(String address, ExternalResourceType type) {
    throw new UnsupportedOperationException();
  }
}
