connections:
  old: {url: "jdbc:sqlite:old.db"}
  new: {url: "jdbc:sqlite:new.db"}
