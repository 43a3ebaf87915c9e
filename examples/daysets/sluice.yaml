connections:
  jobs:
    url: "${DAYSETS_URL:-jdbc:mariadb://127.0.0.1:3307/daysets?sslMode=disable}"
    user: "${DAYSETS_USER:-daysets}"
    password: "${DAYSETS_PASSWORD}"
