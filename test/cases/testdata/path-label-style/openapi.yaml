openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /map/{one}/{list}/{spread}/{point}:
    get:
      operationId: getMap
      parameters:
        - {name: one, in: path, required: true, style: label, schema: {type: string}}
        - {name: list, in: path, required: true, style: label, schema: {type: array, items: {type: integer}}}
        - {name: spread, in: path, required: true, style: label, explode: true, schema: {type: array, items: {type: integer}}}
        - {name: point, in: path, required: true, style: label, explode: true, schema: {type: object}}
