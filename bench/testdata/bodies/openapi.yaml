openapi: 3.1.0
info: {title: Bodies, version: "1"}
servers:
  - url: https://bodies.example.com
paths:
  /notes:
    post:
      operationId: addNote
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                title: {type: string}
                text: {type: string}
      responses:
        "200": {description: Added.}
  /files:
    post:
      operationId: addFile
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                title: {type: string}
                file: {type: string, format: binary}
      responses:
        "200": {description: Added.}
