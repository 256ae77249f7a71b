openapi: 3.1.0
info: {title: Shop, version: '1'}
security: [{key: []}]
paths:
  /orders/{id}:
    get:
      operationId: getOrder
      tags: [Orders]
      description: >-
        Returns an order with its `status`, which is "open" until the order has been paid. An order that was paid
        in part stays open, and so does one whose payment the bank has yet to clear. Poll no more than once a minute.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string, pattern: '^\w+$', description: 'As in `"ord_1"`.'}}
      responses:
        '200': {content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
  /orders/{id}/refunds:
    post:
      operationId: createRefund
      tags: [Refunds]
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema:
              properties:
                reason: {type: string, enum: [duplicate, fraud]}
                reason_fraud: {properties: {report: {type: string}}}
                to: {$ref: '#/components/schemas/Destination'}
                note: {$ref: '#/components/schemas/Note'}
                payer: {$ref: '#/components/schemas/Payer'}
                either: {oneOf: [{type: string}, {type: integer}]}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  schemas:
    Order:
      required: [id, currency]
      properties:
        id: {type: string, readOnly: true}
        currency: {type: string}
        note: {$ref: '#/components/schemas/Note'}
    Note:
      required: [id, text]
      properties:
        id: {type: string, readOnly: true}
        text: {type: string}
    Card:
      type: object
      required: [kind, number]
      properties:
        kind: {const: card}
        number: {type: string}
    Destination:
      oneOf:
        - $ref: '#/components/schemas/Card'
        - type: object
          required: [kind, number]
          properties:
            kind: {type: string, enum: [bank, giro]}
            number: {type: integer}
    Payer:
      oneOf: [{$ref: '#/components/schemas/Person'}, {$ref: '#/components/schemas/Firm'}]
      discriminator: {propertyName: type, mapping: {company: '#/components/schemas/Firm'}}
    Person:
      properties: {type: {type: string}, name: {type: string}}
    Firm:
      properties: {type: {type: string}, vat: {type: string}}
