version: 1
name: shop
sources:
  - path: openapi.yaml
