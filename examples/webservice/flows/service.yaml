description: Stands in for somebody's web service.
steps:
  - http-in: {url: /docks}
  - template:
      output: json
      template: |
        {"docks": [
          {"code": "001", "district": "Old Town", "bikes": 0},
          {"code": "002", "district": "University", "bikes": 7},
          {"code": "003", "district": "Riverside", "bikes": 3},
          {"code": "004", "district": "Old Town", "bikes": 2},
          {"code": "005", "district": "University", "bikes": 1},
          {"code": "006", "district": "Riverside", "bikes": 10}
        ]}
  - http-response:
