%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/subclass_metadata-1.0.0
title: The subclass that an object had
type: object
required: [name]
properties:
  name: {type: string}
