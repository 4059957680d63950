%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: asdf://asdf4j.github.io/schemas/column
title: A column of a table
type: object
required: [name, data]
properties:
  name: {type: string, pattern: '[A-Za-z_]'}
  description: {type: string}
  unit: {type: string}
  meta: {type: object}
