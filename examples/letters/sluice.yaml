connections:
  jobs: {url: "jdbc:sqlite:jobs.db"}
