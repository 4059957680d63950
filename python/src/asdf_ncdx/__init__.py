"""The block label `ncdx` for Python asdf, which finds it through an entry point."""

from asdf_ncdx._chain import allow_codec
from asdf_ncdx._errors import NcdxError
from asdf_ncdx._extension import extensions

__all__ = ["NcdxError", "allow_codec", "extensions"]
