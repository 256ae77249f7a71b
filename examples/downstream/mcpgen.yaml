version: 1
name: bakery

sources:
  - path: openapi.yaml

# The first rule that matches an operation decides.
policy:
  # A reservation costs nothing, so it needs no confirmation.
  - effect: write
    paths: [/orders/**]
    methods: [POST]

  - effect: destructive
    operations: [cancelOrder]
