description: Appends the new orders, with their items and texts, to a file.
steps:
  - schedule: {cron: "*/15 * * * *"}
  - sql-cron: {config: orders.properties}
  - write: {path: out/orders.txt, ifExists: append}
