%YAML 1.1
---
$schema: http://stsci.edu/schemas/yaml-schema/draft-01
id: asdf://asdf4j.github.io/schemas/time
title: One time or an array of times
# Text, a list or an ndarray may stand for the whole mapping, so no key is required.
type: [string, array, object]
properties:
  format: {type: string}
  scale:
    enum: [utc, tai, tcb, tcg, tdb, tt, ut1, local]
  location: {type: object}
