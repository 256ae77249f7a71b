openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
security:
  - main: []
paths:
  /winds:
    get:
      operationId: listWinds
      parameters:
        - {name: unit, in: cookie, schema: {type: string}}
        - {name: session, in: cookie, schema: {type: string}}
components:
  securitySchemes:
    main: {type: apiKey, in: cookie, name: session}
