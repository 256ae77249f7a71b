openapi: 3.1.0
info:
  title: Bakery
  version: "1"
servers:
  - url: https://api.bakery.example
security:
  - token: []
paths:
  /loaves:
    get:
      operationId: listLoaves
      summary: List the loaves on sale today.
      responses:
        "200":
          description: The loaves.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: "#/components/schemas/Loaf"}
  /orders:
    post:
      operationId: createOrder
      summary: Reserve loaves to collect.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [loaf, quantity]
              properties:
                loaf: {type: string, description: The name of a loaf.}
                quantity: {type: integer, minimum: 1, description: How many.}
                slicing: {type: string, enum: [none, thin, thick]}
      responses:
        "201":
          description: The order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
  /orders/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getOrder
      summary: Get an order.
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Order"}
    delete:
      operationId: cancelOrder
      summary: Cancel an order.
      responses:
        "204": {description: It is cancelled.}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Loaf:
      type: object
      required: [name, left]
      properties:
        name: {type: string}
        left: {type: integer}
    Order:
      type: object
      required: [id]
      properties:
        id: {type: string}
        counter: {type: integer}
