openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1/v1'}
paths:
  /winds:
    servers:
      - url: 'http://127.0.0.1:1/{edition}'
        variables: {edition: {default: v2}}
    get: {operationId: listWinds}
    head:
      operationId: checkWinds
      servers:
        - {url: 'http://127.0.0.1:1/v1'}
