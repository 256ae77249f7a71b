version: 1
name: bodies

sources:
  - path: openapi.yaml

# Routine writes, so that the figure is the encoding and not the ledger.
policy:
  - operations: [addNote, addFile]
