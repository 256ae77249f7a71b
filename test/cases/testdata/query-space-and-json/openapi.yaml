openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /winds:
    get:
      operationId: listWinds
      parameters:
        - {name: coasts, in: query, style: spaceDelimited, schema: {type: array, items: {type: string}}}
        - {name: where, in: query, content: {application/json: {schema: {type: object}}}}
        - {name: X-Where, in: header, content: {application/json: {schema: {type: array}}}}
        - {name: next, in: query, allowReserved: true, schema: {type: string}}
