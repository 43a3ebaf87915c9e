package dev.sluice.api.context;

/** Who shares a context. */
public enum ContextLevel {
  NODE,
  /** The tab, or the subflow instance. */
  FLOW,
  /** The tab or instance around a subflow instance. On a tab, it is the tab's own. */
  PARENT_FLOW,
  GLOBAL
}
