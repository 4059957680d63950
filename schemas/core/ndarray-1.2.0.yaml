%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/ndarray-1.2.0
title: An array
$ref: ndarray-1.1.0
