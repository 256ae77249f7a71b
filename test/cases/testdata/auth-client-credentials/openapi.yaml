openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
security:
  - main: []
paths:
  /winds:
    get: {operationId: listWinds}
components:
  securitySchemes:
    main:
      type: oauth2
      flows:
        clientCredentials: {tokenUrl: /oauth/token, scopes: {}}
