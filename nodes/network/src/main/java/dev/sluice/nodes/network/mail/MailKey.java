package dev.sluice.nodes.network.mail;

/** A mail's UID after its folder's UIDVALIDITY, which together are never another's. */
record MailKey(long validity, long uid) {
  static MailKey parse(String text) {
    String[] parts = text.split(":", 2);
    return new MailKey(Long.parseLong(parts[0]), Long.parseLong(parts[1]));
  }

  @Override
  public String toString() {
    return validity + ":" + uid;
  }
}
