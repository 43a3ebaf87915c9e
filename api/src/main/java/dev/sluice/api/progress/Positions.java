package dev.sluice.api.progress;

import dev.sluice.api.Scope;
import java.util.List;

/** A {@linkplain Scope#service service} for a step that remembers its place between runs. */
public interface Positions {

  /**
   * Claims this step's position until the run has ended. Blocks while another run has it, in this
   * process or another.
   *
   * @param kind what sort of position it is, as users read it, such as {@code watermark}
   * @param reads what the step reads, such as its SQL. It names the step if that has no id.
   * @param variant values that tell the positions of one step apart, such as the connection's
   *     address and bound values. Only a hash of them is stored.
   */
  Position claim(String kind, String reads, List<?> variant);
}
