openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
security:
  - {app: [], user: []}
paths:
  /winds:
    get: {operationId: listWinds}
  /status:
    get: {operationId: getStatus, security: []}
components:
  securitySchemes:
    app: {type: apiKey, in: header, name: X-App}
    user: {type: apiKey, in: query, name: user_key}
