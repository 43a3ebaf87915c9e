package dev.sluice.api.option;

/** Whether an option of a JSON flow is stored apart from the flow, encrypted. */
public enum Credential {
  NONE,
  /** Such as a user's name. */
  TEXT,
  /** It is also never returned by an API, and is blanked out of logs and errors. */
  PASSWORD
}
