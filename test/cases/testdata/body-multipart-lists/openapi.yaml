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
          multipart/form-data:
            schema:
              type: object
              properties:
                pages: {type: array, items: {type: string, format: binary}}
                tags: {type: array, items: {type: string}}
                meta: {type: object}
