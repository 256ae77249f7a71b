version: 1
name: pay
sources:
  - path: openapi.yaml
policy:
  - operations: [createPayment, refundPayment, capturePayment, voidPayment]
    effect: write
    risks: [money-movement]
  - operations: [createPayout]
    risks: [money-movement]
    limit:
      name: payouts
      amount: amount
      caps:
        - {per_day: "1"}
  - operations: [createApiKey]
    risks: [credential]
    reveal: [key]
