description: Stages a web service's answer, and asks which districts are short of bikes.
parameters:
  service: http://127.0.0.1:1880
  fewest: 3
steps:
  - http-request: {url: "{{{ param.service }}}/docks"}
  - assert: {condition: "{{ EQUALTO(msg.statusCode, 200) }}", message: "The service answered {{ msg.statusCode }}."}
  - read: {from: payload, format: json, records: $.docks}
  - write-table: {connection: temp, table: docks}
  - query:
      connection: temp
      sql: |
        select district, count(*) as docks from docks
        where bikes < {{ param.fewest }}
        group by district order by district
