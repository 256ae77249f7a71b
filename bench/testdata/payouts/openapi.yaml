openapi: 3.1.0
info: {title: Payouts, version: "1"}
servers:
  - url: https://payouts.example.com
security:
  - key: []
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
paths:
  /payouts:
    post:
      operationId: createPayout
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [recipient, amount, currency]
              properties:
                recipient: {type: string}
                amount: {type: number}
                currency: {type: string}
      responses:
        "200": {description: Paid.}
