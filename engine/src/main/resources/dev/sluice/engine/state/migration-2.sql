create table stored_sets (
  id bigint primary key,
  kind text not null,
  folder text not null unique,
  retention bigint not null,
  expires bigint
);

create index stored_sets_by_expiry on stored_sets (expires);

create table set_files (
  folder text not null,
  file text not null,
  part integer not null,
  bytes bytea not null,
  primary key (folder, file, part)
);

create table set_numbers (latest bigint not null);

insert into set_numbers values (0);

create table documents (
  store text not null,
  id text not null,
  body text not null,
  expires bigint,
  primary key (store, id)
);

create index documents_by_expiry on documents (expires) where expires is not null;

create table document_indexes (
  store text not null,
  fields text not null,
  is_unique integer not null,
  primary key (store, fields)
);

create table document_keys (
  store text not null,
  fields text not null,
  key bytea not null,
  id text not null,
  primary key (fields, store, key, id)
);

-- Neither index begins with the store, or PostgreSQL would take the wrong one for a store that is new to it.
create index document_keys_by_id on document_keys (id, store);

create table events (
  id bigint primary key,
  name text not null,
  body text not null,
  failures integer not null,
  aside integer not null,
  reason text
);

create index events_by_queue on events (name, aside, id);

create table event_numbers (latest bigint not null);

insert into event_numbers values (0);

create table applied_commits (id text primary key);

create table requests (
  id text primary key,
  address text not null,
  kind text not null,
  body text not null,
  expires bigint not null,
  taken integer not null,
  answer text
);

create table dataflows (
  name text primary key,
  status text not null,
  message text,
  changed bigint not null,
  duration bigint,
  row_counts text,
  retries integer not null,
  next_retry bigint not null,
  halted integer not null,
  job text
);

create table processes (id bigint primary key, server_start bigint not null);

create table claims (
  name text primary key,
  process bigint not null references processes on delete cascade
);

create index claims_by_process on claims (process);

create table journals (
  name text not null,
  number integer not null,
  lines text not null,
  primary key (name, number)
);

create table cluster (one integer primary key, salt text not null);

create table state_owner (single integer primary key, project text not null);
