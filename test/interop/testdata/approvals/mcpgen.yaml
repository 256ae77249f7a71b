version: 1
name: payments
sources: [{path: openapi.yaml}]
units: major

policy:
  - operations: [refundPayment]
    risks: [money-movement]
    preview: {tool: get_payment, fields: [amount, currency, customer]}
    summary: Refund {partial_amount} of {context.amount} to {context.customer}
    limit: {name: refunds, amount: partial_amount}
    tiers:
      - {up_to: 100, approver: requester}
      - {approver: second, group: finance}
