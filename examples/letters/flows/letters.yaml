steps:
  - folder-capture: {path: in, pattern: "*.csv", settle: 500ms}
  - data-mapping: {config: mappings/invoices.yaml}
  - paginated-content: {template: templates/invoice.html}
  - sql:
      connection: jobs
      sql: |
        create table if not exists jobs (file text, content_set integer);
        insert into jobs values ({{ msg.file.basename }}, {{ msg.contentSetId }})
  - paginated-job: {sortBy: [Country, Postcode]}
  - paginated-output: {path: "out/{{ msg.file.name }}.pdf", duplex: true}
