%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/column-1.0.0
title: A column of a table
type: object
required: [name, data]
additionalProperties: false
properties:
  name: {type: string, pattern: '[A-Za-z_]'}
  data: {$ref: ndarray-1.0.0}
  description: {type: string}
  unit: {type: string}
  meta: {type: object}
