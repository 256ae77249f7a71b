openapi: 3.0.3
info: {title: Shop, version: '1'}
paths:
  /orders:
    get: {operationId: listOrders}
    post: {operationId: createOrder}
