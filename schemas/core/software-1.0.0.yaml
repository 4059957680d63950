%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/software-1.0.0
title: A program or library
type: object
required: [name, version]
patternProperties:
  '^(name|version|author|homepage)$': {type: string}
