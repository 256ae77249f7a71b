openapi: 3.1.0
info:
  title: Conformance
  version: "1"
  description: Operations with the names that the suite's tool scenarios call.
servers:
  - url: https://conformance.example.com
paths:
  /text:
    get: {operationId: testSimpleText, summary: Get a text, responses: {"200": {description: A text., content: {text/plain: {}}}}}
  /image:
    get: {operationId: testImageContent, summary: Get an image, responses: {"200": {description: An image., content: {image/png: {}}}}}
  /audio:
    get: {operationId: testAudioContent, summary: Get a sound, responses: {"200": {description: A sound., content: {audio/wav: {}}}}}
  /document:
    get: {operationId: testEmbeddedResource, summary: Get a document, responses: {"200": {description: A document., content: {application/pdf: {}}}}}
  /error:
    get: {operationId: testErrorHandling, summary: Get an error, responses: {"200": {description: Never.}}}
