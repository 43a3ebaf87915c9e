package dev.sluice.nodes.print;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.Test;

class SvgTest extends PrintTest {
  private static final String PAGE =
      "<style>@page { margin: 0 } img { display: block; width: 40mm }</style><img src=a.svg>";

  private void drawing(String prolog, String shapes) {
    project.put(
        "templates/a.svg",
        prolog + "<svg xmlns='http://www.w3.org/2000/svg' viewBox='10 0 4 2'>" + shapes + "</svg>");
  }

  @Test
  void aDrawingIsShownUprightInItsProportions() {
    drawing(
        "\ufeff<?xml version='1.0'?>",
        "<style>.a { fill: red }</style><path class='a' d='M10 0h4v1h-4z'/><path fill='blue' d='M12 1h2v9h-2z'/>");
    Pdf pdf = print(PAGE);

    assertThat(pdf.colourAt(5, 5)).isEqualTo(Color.RED);
    assertThat(pdf.colourAt(5, 15)).isEqualTo(Color.WHITE);
    assertThat(pdf.colourAt(35, 15)).isEqualTo(Color.BLUE);
    assertThat(pdf.colourAt(35, 25)).isEqualTo(Color.WHITE);
  }

  @Test
  void whatWouldNotBePrintedAsDrawnIsAnError() {
    drawing("", "<text>Acme</text>");
    assertThat(refusal(PAGE)).contains("templates/a.svg has text", "to paths");
    drawing("", "<g>");
    assertThat(refusal(PAGE)).contains("templates/a.svg is not valid SVG");
  }

  @Test
  void aDrawingFetchesNothing() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/a";
      drawing("", "<image href='" + url + "'/>");
      assertThat(refusal(PAGE)).contains("Embed that");
      drawing(
          "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' '" + url + "'>",
          "<style>@import url(%s);</style><path fill='url(%s#b)' d='M0 0h1v1z'/><path d='M10 0h4v2h-4z'/>"
              .formatted(url, url));
      assertThat(print(PAGE).colourAt(5, 5)).isEqualTo(Color.BLACK);

      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }
}
