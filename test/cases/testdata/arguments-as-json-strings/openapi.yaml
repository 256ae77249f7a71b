openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /things:
    post:
      operationId: addThing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                size: {anyOf: [{type: object, properties: {marks: {type: array, items: {type: integer}}}}, {type: 'null'}]}
                note: {type: [string, object]}
