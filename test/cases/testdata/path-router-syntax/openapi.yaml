openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /v1/{+shelf}/books/{book:[0-9]+}:
    get:
      operationId: getBook
      parameters:
        - {name: shelf, in: path, required: true, schema: {type: string}}
        - {name: book, in: path, required: true, schema: {type: integer}}
