connections:
  duckdb: {url: "jdbc:duckdb:"}
