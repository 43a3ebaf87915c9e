description: Makes the old system's database, with 1,200 members.
steps:
  - sql:
      connection: old
      sql: |
        drop table if exists members;
        create table members (id integer primary key, name text not null);
        insert into members
        with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 1200)
        select n, 'Member ' || n from numbers
