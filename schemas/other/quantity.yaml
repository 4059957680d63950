%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: asdf://asdf4j.github.io/schemas/quantity
title: A value with a unit
type: object
required: [value, unit]
properties:
  unit: {type: string}
