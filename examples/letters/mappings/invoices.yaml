columns: {Invoice: integer, Date: date, Quantity: integer, Price: decimal, Amount: decimal}
groupBy: [Invoice]
details:
  lines: [Article, Quantity, Price, Amount]
fields:
  Total: {jsonata: "$round($sum($item.lines.Amount), 2)"}
