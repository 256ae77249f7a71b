version: 1
name: payments

sources:
  - path: openapi.yaml

policy:
  - operations: [refundPayment]
    risks: [money-movement]
    preview: {tool: get_payment, fields: [amount, currency, customer]}

  - operations: [createKey]
    risks: [credential]
    reveal: [secret]

  - operations: [deleteCustomer]

  # A note is routine, so it needs no confirmation.
  - operations: [annotatePayment]
    effect: write
    idempotency: supported
