-- One row for each file name. A file that is sent again resets its row.
create table jobs (
  id int auto_increment primary key,
  file_name varchar(255) character set utf8mb4 collate utf8mb4_bin not null unique,
  job_type varchar(40) not null,
  status enum('initialized', 'queued', 'processed') not null default 'initialized',
  creation_date datetime not null default now(),
  completed_date datetime,
  contentset_id bigint,
  batch_id bigint,
  index (status)
);
