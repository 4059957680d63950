%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/complex-1.0.0
title: A complex number
type: string
# A part, then a suffix or an imaginary part or neither. Parentheses come as a pair.
pattern: '^(\((?=.*\)$)|(?!.*\)$))[-+]?([0-9]+(\.[0-9]+)?|\.[0-9]+|inf|INF|nan|NAN)([eE][-+]?[0-9]+)?([iIjJ]|[-+]([0-9]+(\.[0-9]+)?|\.[0-9]+|inf|INF|nan|NAN)([eE][-+]?[0-9]+)?[iIjJ])?\)?$'
