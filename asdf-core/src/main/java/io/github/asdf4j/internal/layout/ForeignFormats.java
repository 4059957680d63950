package io.github.asdf4j.internal.layout;

import java.util.Locale;

/** Names the files that people mistake for ASDF. */
final class ForeignFormats {
  private static final String[][] SIGNATURES = {
    {
      "\211HDF\r\n",
      "this is an HDF5 file, not ASDF (the seismic format also called ASDF is unrelated)"
    },
    {"SIMPLE  =", "this is a FITS file; reading the ASDF inside one needs the module asdf-astro"},
    {"\037\213", "the file is gzip-compressed; decompress it first"},
    {"BZh", "the file is bzip2-compressed; decompress it first"},
    {"\3757zXZ", "the file is xz-compressed; decompress it first"},
    {"(\265/\375", "the file is Zstandard-compressed; decompress it first"},
    {"PK\003\004", "this is a zip archive, not ASDF; unpack it first"},
    {"PAR1", "this is a Parquet file, not ASDF"},
    {"\223NUMPY", "this is a NumPy .npy file, not ASDF"},
    {
      "version https://git-lfs",
      "this is a Git LFS pointer, not the ASDF file itself; run 'git lfs pull'"
    },
    {"\377\376", "the file is UTF-16 text, but ASDF is UTF-8; an editor may have saved it so"},
    {"\376\377", "the file is UTF-16 text, but ASDF is UTF-8; an editor may have saved it so"},
    {"%YAML", "this is YAML without the first line '#ASDF 1.0.0'"},
  };

  private ForeignFormats() {}

  /** Says what a file is, from its first bytes as Latin-1. */
  static String describe(String start) {
    for (String[] signature : SIGNATURES) {
      if (start.startsWith(signature[0])) {
        return signature[1];
      }
    }
    String markup = start.strip().toLowerCase(Locale.ROOT);
    if (markup.startsWith("<") && (markup.contains("html") || markup.contains("<body"))) {
      return "this is an HTML page, not an ASDF file; a download may have failed";
    } else if (markup.startsWith("<")) {
      return "this is an XML document, not an ASDF file; a download may have failed";
    }
    return "this is not an ASDF file: it does not start with '#ASDF'";
  }
}
