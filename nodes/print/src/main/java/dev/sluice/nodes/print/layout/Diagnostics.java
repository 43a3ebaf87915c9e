package dev.sluice.nodes.print.layout;

import com.openhtmltopdf.util.Diagnostic;
import com.openhtmltopdf.util.LogMessageId;
import com.openhtmltopdf.util.OpenUtil;
import com.openhtmltopdf.util.ThreadCtx;
import com.openhtmltopdf.util.XRLog;
import com.openhtmltopdf.util.XRLogger;
import dev.sluice.nodes.print.template.TemplateFiles;
import java.io.Closeable;
import java.util.function.Consumer;
import java.util.logging.Level;

/**
 * While it is open, passes on what the layout ignores on this thread, such as CSS that it does not
 * know.
 */
final class Diagnostics implements AutoCloseable {
  static {
    XRLog.setLoggerImpl(new Silence());
  }

  private final Closeable registration;

  Diagnostics(TemplateFiles files, Consumer<String> warnings) {
    registration =
        ThreadCtx.applyDiagnosticConsumer(
            diagnostic -> {
              if (diagnostic.getLevel().intValue() >= Level.WARNING.intValue()) {
                warnings.accept(word(diagnostic, files));
              }
            });
  }

  private static String word(Diagnostic diagnostic, TemplateFiles files) {
    if (diagnostic.getLogMessageId() != LogMessageId.LogMessageId2Param.CSS_PARSE_GENERIC_MESSAGE) {
      return files.name() + ": " + diagnostic.getFormattedMessage();
    }
    String sheet = String.valueOf(diagnostic.getArgs()[0]);
    String place =
        sheet.startsWith(files.address()) ? "The CSS in " + files.name() : files.display(sheet);
    return place + ": " + diagnostic.getArgs()[1];
  }

  @Override
  public void close() {
    OpenUtil.closeQuietly(registration);
  }

  /** In place of the library's own logger, which writes to the console. */
  private static final class Silence implements XRLogger {
    @Override
    public boolean isLogLevelEnabled(Diagnostic diagnostic) {
      return false;
    }

    @Override
    public void log(String where, Level level, String message) {}

    @Override
    public void log(String where, Level level, String message, Throwable cause) {}

    @Override
    public void setLevel(String logger, Level level) {}
  }
}
