create table stored_sets (
  id bigint primary key,
  kind text not null,
  folder text not null unique,
  retention bigint not null,
  expires bigint
);

create index stored_sets_by_expiry on stored_sets (expires);

create table set_numbers (latest bigint not null);

insert into set_numbers values (0);
