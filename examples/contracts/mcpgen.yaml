version: 1
name: library
output: generated/library

contracts:
  path: contracts
  python: models.py
  envelope: data
  server: http://127.0.0.1:9090

tools:
  - name: find_books
    http: GET /books
    input: find-books-query.json
    output: find-books-response.json
  - name: quote_fine
    function: true
    input: quote-fine-request.json
    output: quote-fine-result.json

policy:
  - operations: [quote_fine]
    effect: read
    reason: It only does arithmetic.
