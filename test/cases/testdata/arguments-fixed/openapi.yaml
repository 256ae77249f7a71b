openapi: 3.1.0
info: {title: Sample, version: 1.0.0}
servers:
  - {url: 'http://127.0.0.1:1'}
paths:
  /things:
    post:
      operationId: addThing
      parameters:
        - {name: version, in: query, x-mcp-fixed: 1.10, schema: {type: string}}
        - {name: debug, in: query, schema: {type: boolean, x-mcp-hidden: true}}
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                mode: {$ref: '#/components/schemas/Mode'}
                extra: {type: object}
components:
  schemas:
    Mode: {type: string, x-mcp-fixed: test}
