%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: asdf://asdf4j.github.io/schemas/table
title: An astropy table
type: object
required: [columns, colnames]
properties:
  columns: {type: array}
  colnames:
    type: array
    items: {type: string}
  qtable: {type: boolean}
  meta: {type: object}
