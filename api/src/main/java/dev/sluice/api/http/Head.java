package dev.sluice.api.http;

import dev.sluice.api.FlowException;
import java.util.List;

/** What comes before an answer's body. The server adds the body's length. */
public record Head(int status, List<Header> headers) {

  public Head {
    if (status < 200 || status > 999) {
      throw new FlowException("The status code must be from 200 to 999, not " + status + ".");
    }
  }
}
