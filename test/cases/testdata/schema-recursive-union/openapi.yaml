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
                filter: {$ref: '#/components/schemas/Filter'}
components:
  schemas:
    Filter:
      oneOf:
        - {type: object, required: [op], properties: {op: {const: all}, of: {type: array, items: {$ref: '#/components/schemas/Filter'}}}}
        - {type: object, required: [op], properties: {op: {const: any}, of: {type: array, items: {$ref: '#/components/schemas/Filter'}}}}
        - {type: object, required: [op], properties: {op: {const: none}, of: {type: array, items: {$ref: '#/components/schemas/Filter'}}}}
        - {type: object, required: [op], properties: {op: {const: is}, value: {type: integer}}}
