description: Adds an order, for the next export to find.
parameters: {name: Corner Shop, item: TEA-250}
steps:
  - sql:
      connection: shop
      sql: |
        insert into "order" (name, date_at) values ({{ param.name }}, strftime('%Y-%m-%d %H:%M:%f'));
        insert into item (order_id, item_number) values (last_insert_rowid(), {{ param.item }})
