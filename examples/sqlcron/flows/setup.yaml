description: Makes the shop's tables, with two orders.
steps:
  - sql:
      connection: shop
      sql: |
        drop table if exists item_text;
        drop table if exists item;
        drop table if exists "order";
        create table "order" (id integer primary key, name text, date_at timestamp);
        create table item (id integer primary key, order_id integer references "order", item_number text);
        create table item_text (id integer primary key, item_id integer references item, text text);
        create index item_order on item (order_id);
        create index item_text_item on item_text (item_id);

        insert into "order" values
          (1, 'Harbour Café', '2026-03-14 08:15:00'), (2, 'Mill Bakery', '2026-03-15 09:30:00');
        insert into item values (11, 1, 'TEA-250'), (12, 1, 'MUG-01'), (13, 2, 'FLOUR-25');
        insert into item_text values
          (101, 11, 'Loose leaf'), (102, 11, 'Gift wrap; no price tag'), (103, 13, 'Back door')
