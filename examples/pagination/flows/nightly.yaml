description: >
  Copies all members every night, one page a run. One stored document says whether the flow is
  resting or copying, and how far it has come.
parameters: {pageSize: 500}
steps:
  - schedule: {every: 5m}
  - object-store: {store: migrations, operation: find, id: &own "{{ metadata.pipeline.name }}"}
  - json-generator:
      json: |
        {
          state: {{ DEFAULT(message.data[0], {phase: "new"}) }},
          now: {{ metadata.execution.startTimestamp }}
        }
  - session: {operation: put, fields: [state]}
  - choice:
      when:
        - condition: $.state[?(@.phase == 'new')]
          steps:
            - &rest
              object-store:
                store: migrations
                operation: update
                id: *own
                upsert: true
                document: |
                  {
                    phase: "resting",
                    wakeAt: {{ FORMATDATE(
                                 FORMATDATE(SUMDATE(NOW(), "DAY", 1), "timestamp", "yyyy-MM-dd 01:00"),
                                 "yyyy-MM-dd HH:mm", "timestamp") }}
                  }

        - condition: $[?(@.state.phase == 'resting' && @.now >= @.state.wakeAt)]
          steps:
            - object-store:
                store: migrations
                operation: update
                id: *own
                document: {phase: copying, offset: 0}

        - condition: $.state[?(@.phase == 'copying')]
          steps:
            - query:
                connection: old
                sql: >
                  select id, name from members order by id
                  limit {{ param.pageSize }} offset {{ session.state.offset }}
            - write-table: {connection: new, table: members, mode: upsert, keys: [id]}
            # A write to the store commits the page first, and a failed page never gets here.
            - choice:
                when:
                  - condition: "{{ LESSTHAN(message.rows, param.pageSize) }}"
                    steps: [*rest]
                otherwise:
                  - object-store:
                      store: migrations
                      operation: update
                      id: *own
                      document: {$inc: {offset: "{{ message.rows }}"}}
  - object-store: {store: migrations, operation: find, id: *own}
  - json-generator: {json: "{{ message.data[0] }}"}
