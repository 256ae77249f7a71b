openapi: 3.1.0
info:
  title: Lantern Payments
  version: "1"
  description: An invented payments API, for mcpgen's demo and tests.
servers:
  - url: https://payments.example.com/v1
security:
  - key: []
paths:
  /payments:
    get:
      operationId: listPayments
      tags: [Payments]
      summary: List payments
      description: Pages through payments, newest first.
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
        - {name: cursor, in: query, description: The next_cursor of the page before., schema: {type: string}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Payment"}}
                  next_cursor: {type: [string, "null"]}
  /payments/{id}:
    parameters:
      - $ref: "#/components/parameters/PaymentID"
    get:
      operationId: getPayment
      tags: [Payments]
      summary: Get a payment
      responses:
        "200": {$ref: "#/components/responses/Payment"}
    patch:
      operationId: annotatePayment
      tags: [Payments]
      summary: Change a payment's note
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note: {type: [string, "null"], maxLength: 200, description: Null removes the note.}
      responses:
        "200": {$ref: "#/components/responses/Payment"}
  /payments/{id}/refund:
    parameters:
      - $ref: "#/components/parameters/PaymentID"
    post:
      operationId: refundPayment
      tags: [Payments]
      summary: Refund a payment
      description: Gives money back to the customer.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                partial_amount:
                  type: number
                  exclusiveMinimum: 0
                  description: Without it, the whole payment is refunded.
                reason: {type: string, enum: [duplicate, fraud, requested]}
      responses:
        "201":
          description: The refund.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Refund"}
  /customers/{id}:
    delete:
      operationId: deleteCustomer
      tags: [Customers]
      summary: Delete a customer
      parameters:
        - {name: id, in: path, required: true, schema: {type: string, example: cus_1}}
      responses:
        "204": {description: Deleted.}
  /api_keys:
    post:
      operationId: createKey
      tags: [Keys]
      summary: Create an API key
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [label]
              properties:
                label: {type: string}
      responses:
        "201":
          description: The key. Its secret is shown only here.
          content:
            application/json:
              schema:
                type: object
                properties:
                  label: {type: string}
                  secret: {type: string}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  parameters:
    PaymentID: {name: id, in: path, required: true, description: The payment's id., schema: {type: string, example: pay_1}}
  responses:
    Payment:
      description: The payment.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Payment"}
  schemas:
    Status: {type: string, enum: [paid, refunded, failed]}
    Payment:
      type: object
      required: [id, amount, currency, status, customer]
      properties:
        id: {type: string, example: pay_1}
        amount: {type: number, example: 49.90}
        currency: {type: string, example: eur}
        status: {$ref: "#/components/schemas/Status"}
        customer: {type: string, example: cus_1}
        client_secret: {type: string, example: cs_8f2a61}
    Refund:
      type: object
      required: [refund_id, partial_amount]
      properties:
        refund_id: {type: string, example: re_1}
        partial_amount: {type: number, example: 49.90}
