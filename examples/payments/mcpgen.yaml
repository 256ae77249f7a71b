version: 1
name: payments

sources:
  - path: openapi.yaml

units: major # 49.90 is 49 euros and 90 cents

policy:
  - operations: [refundPayment]
    risks: [money-movement]
    preview: {tool: get_payment, fields: [amount, currency, customer]}
    summary: Refund {partial_amount} of {context.amount} to {context.customer}

  - operations: [createKey]
    risks: [credential]
    reveal: [secret]

  - operations: [deleteCustomer]

  # A note is routine, so it needs no confirmation.
  - operations: [annotatePayment]
    effect: write
    idempotency: supported
