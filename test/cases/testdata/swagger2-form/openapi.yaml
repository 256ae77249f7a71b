swagger: '2.0'
info: {title: Sample, version: 1.0.0}
host: 127.0.0.1:1
paths:
  /charts:
    post:
      operationId: addChart
      parameters:
        - {name: ids, in: query, type: array, items: {type: integer}}
        - {name: tabs, in: query, type: array, collectionFormat: tsv, items: {type: string}}
        - {name: tags, in: formData, type: array, collectionFormat: multi, items: {type: string}}
        - {name: scan, in: formData, type: file, required: true}
x-ms-paths:
  /charts?overload=count:
    get:
      operationId: countCharts
