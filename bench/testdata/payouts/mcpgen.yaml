version: 1
name: payouts

sources:
  - path: openapi.yaml

policy:
  - operations: [createPayout]
    risks: [money-movement]
    limit:
      name: payouts
      amount: amount
      currency: currency
      caps:
        - {per_day: 1000000000}
        - {server: true, per_day: 2000000000}
