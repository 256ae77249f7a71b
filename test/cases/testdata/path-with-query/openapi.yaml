openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /boxes/{box}?view=full:
    get:
      operationId: getBox
      parameters:
        - {name: box, in: path, required: true, schema: {type: string}}
        - {name: page, in: query, schema: {type: integer}}
