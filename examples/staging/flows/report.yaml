description: Sums up a bike-hire firm's rentals by district.
parameters:
  shortest: 3 # minutes; a shorter rental is a bike that was put straight back
steps:
  - call-flow: {flow: stage}
  - query:
      connection: staging
      sql: |
        select s.district, count(*) as rentals, sum(r.minutes) as minutes, printf('%.2f', sum(r.fare)) as fares
        from rentals r join stations s on s.code = r.station
        where r.minutes >= {{ param.shortest }}
        group by s.district
        order by sum(r.fare) desc
  - write: {path: out/districts.csv}
