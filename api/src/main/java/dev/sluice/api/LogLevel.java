package dev.sluice.api;

/** How much a log line matters. */
public enum LogLevel {
  DEBUG,
  INFO,
  WARN,
  ERROR
}
