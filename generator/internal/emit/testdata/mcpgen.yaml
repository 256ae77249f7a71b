version: 1
name: shop
sources:
  - path: openapi.yaml
policy:
  - operations: [createRefund]
    risks: [money-movement]
    preview: {tool: get_order, fields: [currency]}
