id: asdf://example.org/schemas/image-1.0.0
title: A calibrated image
type: object
required: [meta, data, dq]
properties:
  data: {title: Science pixels, ndim: 2, datatype: float32}
  dq: {title: Quality flags, ndim: 2, datatype: uint32}
