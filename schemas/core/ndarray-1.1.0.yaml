%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/ndarray-1.1.0
title: An array
anyOf:
- $ref: '#/definitions/values'
- type: object
  oneOf: [{required: [source]}, {required: [data]}]
  dependencies:
    source: [shape, datatype, byteorder]
  properties:
    source: {type: [integer, string]}
    data: {$ref: '#/definitions/values'}
    datatype: {$ref: '#/definitions/datatype'}
    byteorder: &order {enum: [big, little]}
    shape:
      type: array
      items:
        anyOf: [&count {type: integer, minimum: 0}, {enum: ['*']}]
    offset: *count
    strides:
      type: array
      items: {type: integer, not: {enum: [0]}}
    mask:
      anyOf:
      - type: number
      - $ref: complex-1.0.0
      - allOf: [{$ref: '#'}, {datatype: bool8}]
definitions:
  values:
    type: array
    items:
      anyOf:
      - type: [number, string, boolean, 'null']
      - $ref: '#/definitions/values'
  element:
    anyOf:
    - enum: [bool8, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
        float16, float32, float64, complex64, complex128]
    - type: array
      items: [{enum: [ascii, ucs4]}, *count]
  datatype:
    anyOf:
    - $ref: '#/definitions/element'
    - type: array
      items:
        anyOf:
        - $ref: '#/definitions/element'
        - type: object
          required: [datatype]
          properties:
            name: {type: string, pattern: '[A-Za-z_]'}
            datatype: {$ref: '#/definitions/datatype'}
            byteorder: *order
            shape: {type: array, items: *count}
