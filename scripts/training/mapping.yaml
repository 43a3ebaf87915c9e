columns: {amount: decimal}
groupBy: [customer]
details: {orders: [id, amount]}
