%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/extension_metadata-1.0.0
title: An extension that the writer used
type: object
required: [extension_class]
properties:
  extension_class: {type: string}
  package: {$ref: software-1.0.0}
