columns: {Day: date, Minutes: integer, Fare: decimal}
groupBy: [Member]
details:
  rides: [Day, From, To, Minutes, Fare]
fields:
  Rides: {jsonata: "$count($item.rides)"}
  TotalMinutes: {jsonata: "$sum($item.rides.Minutes)"}
  Total: {jsonata: "$round($sum($item.rides.Fare), 2)"}
