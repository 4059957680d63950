%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/history_entry-1.0.0
title: A step in the history of the file
type: object
required: [description]
properties:
  description: {type: string}
  time: {type: string, format: date-time}
  software:
    anyOf:
    - $ref: software-1.0.0
    - {type: array, items: {$ref: software-1.0.0}}
