openapi: 3.2.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /winds:
    query:
      operationId: findWinds
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {coast: {type: string}}}
    additionalOperations:
      COPY: {operationId: copyWinds}
