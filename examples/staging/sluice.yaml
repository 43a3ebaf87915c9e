connections:
  # Temporary: private to a run and gone after it. "jdbc:duckdb:" works too.
  staging: {url: "jdbc:sqlite:"}

profiles:
  # With --profile debug the staged tables stay in staging.db, for a look.
  debug:
    connections:
      staging: {url: "jdbc:sqlite:staging.db", fresh: true}
