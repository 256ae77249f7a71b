openapi: 3.1.0
info: {title: Invented payments, version: "1"}
security: [{key: []}]
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
paths:
  /payments:
    post:
      operationId: createPayment
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reference, amount]
              properties:
                reference: {type: string}
                amount: {type: number}
      responses: &done
        "200": {description: Done.}
  /payments/{id}:
    parameters: &id
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getPayment
      responses: *done
  /payments/{id}/refund:
    parameters: *id
    post:
      operationId: refundPayment
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                partial_amount: {type: number}
      responses: *done
  /payments/{id}/capture:
    parameters: *id
    post:
      operationId: capturePayment
      responses: *done
  /payments/{id}/void:
    parameters: *id
    get:
      operationId: voidPayment
      responses: *done
  /payouts:
    post:
      operationId: createPayout
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                amount: {type: number}
      responses: *done
  /api-keys:
    post:
      operationId: createApiKey
      responses: *done
