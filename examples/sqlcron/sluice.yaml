connections:
  shop: {url: "jdbc:sqlite:shop.db"}
