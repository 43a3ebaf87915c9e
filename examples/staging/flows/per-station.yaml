description: Writes one statement for each station.
steps:
  - call-flow: {flow: stage}
  - query: {connection: staging, sql: select code from stations order by code}
  - for-each:
      steps:
        - session: {operation: put, fields: [code]}
        - query:
            connection: staging
            sql: select started, minutes, fare from rentals where station = {{ message.code }} order by started
        - write: {path: "out/station-{{ session.code }}.csv"}
