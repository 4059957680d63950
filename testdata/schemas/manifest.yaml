id: asdf://example.org/manifests/images-1.0.0
extension_uri: asdf://example.org/extensions/images-1.0.0
tags:
- tag_uri: asdf://stsci.edu/datamodels/roman/tags/wfi_image-1.0.0
  schema_uri: asdf://example.org/schemas/image-1.0.0
