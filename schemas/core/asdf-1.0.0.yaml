%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/asdf-1.0.0
title: Root of a file
type: object
properties:
  asdf_library: {$ref: software-1.0.0}
  history:
    type: array
    items: {$ref: history_entry-1.0.0}
  data: {$ref: ndarray-1.0.0}
