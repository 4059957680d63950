%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/externalarray-1.0.0
title: An array in a file of another format
type: object
required: [fileuri, target, datatype, shape]
properties:
  fileuri: {type: string}
  target: {type: [integer, string]}
  datatype: {type: string}
  shape:
    type: array
    items: {type: integer, minimum: 0}
