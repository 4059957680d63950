%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: http://stsci.edu/schemas/asdf/core/asdf-1.1.0
title: Root of a file
type: object
properties:
  asdf_library: {$ref: software-1.0.0}
  history:
    # As in the standard, only the first item of each list is checked by its place.
    anyOf:
    - $ref: '#/definitions/entries'
    - type: object
      properties:
        entries: {$ref: '#/definitions/entries'}
        extensions:
          type: array
          items: [{$ref: extension_metadata-1.0.0}]
definitions:
  entries:
    type: array
    items: [{$ref: history_entry-1.0.0}]
