%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/integer-1.1.0
title: An integer of any size
type: object
required: [sign, words]
properties:
  sign: {type: string, pattern: '^[-+]$'}
  words: {$ref: ndarray-1.1.0}
  string: {type: string}
