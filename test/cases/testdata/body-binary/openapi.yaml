openapi: 3.0.3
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
          image/png:
            schema:
              type: string
              format: binary
