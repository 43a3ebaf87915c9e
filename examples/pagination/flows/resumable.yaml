description: >
  The same migration without a state machine. Each page is committed together with the position,
  so a stopped copy resumes, and a later run takes only new members.
steps:
  - query:
      connection: old
      sql: select id, name from members
      watermark: {column: id, commitEvery: 500}
  - write-table: {connection: new, table: members, mode: upsert, keys: [id]}
