%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/table-1.0.0
title: A table
type: object
required: [columns]
additionalProperties: false
properties:
  columns:
    type: array
    items: {$ref: column-1.0.0}
  meta: {type: object}
